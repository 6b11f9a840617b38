#include "codecs/zengin/bin_safe.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

std::uint32_t hash_of(std::string_view key) {
    constexpr std::uint32_t factor = 33;
    constexpr std::uint32_t buckets = 97;
    std::uint32_t hash = 0;
    for (const char letter : key) {
        hash = (hash * factor) + static_cast<unsigned char>(letter);
    }
    return hash % buckets;
}

} // namespace

BinSafeKeys read_key_table(ByteReader& in) {
    constexpr std::size_t row_size = 8;
    const std::uint32_t count = in.count("key count", row_size);
    BinSafeKeys table;
    table.keys.resize(count);
    table.rows.reserve(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::size_t start = in.offset();
        const auto length = in.read<std::uint16_t>("key length");
        const auto number = in.read<std::uint16_t>("key number");
        table.rows.push_back({number, in.read<std::uint32_t>("key hash")});
        if (number >= count || table.keys[number].data() != nullptr) {
            in.fail(start, fmt::format("expected each key number below {} once, found {}", count, number));
        }
        table.keys[number] = in.take(length, "key");
    }
    return table;
}

std::vector<KeyRow> engine_rows(const std::vector<std::string_view>& keys) {
    std::vector<KeyRow> rows;
    rows.reserve(keys.size());
    for (std::size_t number = 0; number < keys.size(); ++number) {
        rows.push_back({static_cast<std::uint16_t>(number), hash_of(keys[number])});
    }
    std::sort(rows.begin(), rows.end(), [](const KeyRow& a, const KeyRow& b) {
        return a.hash != b.hash ? a.hash < b.hash : a.number > b.number;
    });
    return rows;
}

void write_key_table(Sink& out, const BinSafeKeys& table) {
    store<std::uint32_t>(out, static_cast<std::uint32_t>(table.rows.size()));
    for (const KeyRow& row : table.rows) {
        const std::string_view key = table.keys[row.number];
        store<std::uint16_t>(out, static_cast<std::uint16_t>(key.size()));
        store<std::uint16_t>(out, row.number);
        store<std::uint32_t>(out, row.hash);
        out.write(key);
    }
}

} // namespace formats::zengin
