#include "games/cnc/mix_builder.hpp"

#include "base/io/bytes.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/ciphers.hpp"
#include "codecs/archive/mix_index.hpp"

#include <algorithm>

using namespace formats;
using namespace formats::archive;

namespace testing {
namespace {

std::string mix_bytes(const MixIndex& index, std::string_view rest) {
    Sink out;
    store<std::uint16_t>(out, 0);
    store<std::uint16_t>(out, index.flags.value_or(0));
    store<std::uint16_t>(out, static_cast<std::uint16_t>(index.entries.size()));
    store<std::uint32_t>(out, index.body_size);
    for (const MixEntry& entry : index.entries) {
        store<MixEntry>(out, entry);
    }
    out.write(rest);
    return out.take();
}

std::uint32_t number(std::string_view word) {
    return static_cast<std::uint32_t>(parse_integer(word).value());
}

} // namespace

std::string plain_mix(NamedBytes members) {
    const auto id_of = [](const auto& member) { return mix_id(member.first, MixHash::crc); };
    std::ranges::sort(members, comes_before, id_of);
    MixIndex index;
    std::string body;
    for (const auto& member : members) {
        index.entries.push_back(
            {id_of(member), index.body_size, static_cast<std::uint32_t>(member.second.size())});
        body += member.second;
        index.body_size = static_cast<std::uint32_t>(body.size());
    }
    return mix_bytes(index, body);
}

std::string described_mix(std::string_view description) {
    MixIndex index;
    std::string rest;
    for (const std::string_view line : split_words(description, "\n")) {
        const std::vector<std::string_view> words = split_words(line);
        if (words[0] == "entry") {
            index.entries.push_back(
                {mix_id(words.at(1), MixHash::crc), number(words.at(3)), number(words.at(5))});
        } else if (words[0] == "body") {
            rest = words.at(1);
            index.body_size = static_cast<std::uint32_t>(rest.size());
        } else if (words[0] == "body-size") {
            index.body_size = number(words.at(1));
        } else {
            REQUIRE(words[0] == "checksum-of");
            rest += sha1([&](const AddBytes& add) { add(words.at(1)); });
            index.flags = mix_has_checksum;
        }
    }
    return mix_bytes(index, rest);
}

} // namespace testing
