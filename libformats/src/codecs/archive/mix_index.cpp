#include "codecs/archive/mix_index.hpp"

#include "base/io/bytes.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/ciphers.hpp"

#include <array>
#include <zlib.h>

namespace formats::archive {
namespace {

constexpr std::size_t flags_size = 4;
constexpr std::size_t counts_size = 6;
constexpr std::size_t entry_size = 12;

std::uint32_t crc_id(std::string name) {
    if (const std::size_t rest = name.size() % 4; rest != 0) {
        const char filler = name[name.size() - rest];
        name.push_back(static_cast<char>(rest));
        name.append(3 - rest, filler);
    }
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

std::uint32_t classic_id(std::string name) {
    name.resize((name.size() + 3) / 4 * 4, '\0');
    std::uint32_t id = 0;
    for (std::size_t offset = 0; offset < name.size(); offset += 4) {
        id = std::rotl(id, 1) + load<std::uint32_t>(name, offset);
    }
    return id;
}

} // namespace

std::uint32_t mix_id(std::string_view name, MixHash hash) {
    std::string spelt(name);
    for (char& letter : spelt) {
        letter = letter == '/' ? '\\' : to_upper(letter);
    }
    return hash == MixHash::crc ? crc_id(std::move(spelt)) : classic_id(std::move(spelt));
}

std::uint64_t MixIndex::entry_offset(std::size_t index) const {
    return directory_offset + counts_size + (index * entry_size);
}

MixIndex read_mix_index(const RandomAccess& file) {
    MixIndex index;
    const std::string start = file.read(0, flags_size, "MIX header");
    if (load<std::uint16_t>(start) == 0) {
        index.flags = load<std::uint16_t>(start, 2);
        index.directory_offset = flags_size;
    }
    std::string key;
    if (index.has(mix_is_encrypted)) {
        key = open_mix_key_block(file.read(flags_size, mix_key_block_size, "MIX key block"));
        index.directory_offset += mix_key_block_size;
    }
    const auto read_directory = [&](std::size_t size, std::string_view what) {
        if (key.empty()) {
            return file.read(index.directory_offset, size, what);
        }
        const std::size_t blocks = (size + blowfish_block_size - 1) / blowfish_block_size;
        return blowfish_decrypt(key, file.read(index.directory_offset, blocks * blowfish_block_size, what));
    };

    const std::size_t count = load<std::uint16_t>(read_directory(counts_size, "MIX header"));
    if (count > max_mix_entries) {
        throw Error(binary_place(file.path(), index.directory_offset),
                    fmt::format("the entry count is {}, but a MIX holds at most {}", count, max_mix_entries));
    }
    const std::string directory = read_directory(counts_size + (count * entry_size),
                                                 "MIX index of " + counted(count, "entry", "entries"));
    index.body_size = load<std::uint32_t>(directory, 2);
    index.body_offset = index.directory_offset + directory.size();
    index.entries.reserve(count);
    for (std::size_t entry = 0; entry < count; ++entry) {
        const auto words = load<std::array<std::uint32_t, 3>>(directory, counts_size + (entry * entry_size));
        index.entries.push_back({words[0], words[1], words[2]});
    }
    return index;
}

std::optional<std::size_t> search_mix_index(const MixIndex& index, std::uint32_t id) {
    std::size_t first = 0;
    std::size_t count = index.entries.size();
    while (count > 0) {
        const std::size_t middle = first + (count / 2);
        if (index.entries[middle].id == id) {
            return middle;
        }
        if (comes_before(id, index.entries[middle].id)) {
            count /= 2;
        } else {
            count -= (count / 2) + 1;
            first = middle + 1;
        }
    }
    return std::nullopt;
}

bool mix_checksum_matches(const RandomAccessPtr& file, const MixIndex& index) {
    const std::uint64_t body_end = index.body_offset + index.body_size;
    if (body_end + sha1_size > file->size()) {
        return false;
    }
    const std::string digest = sha1([&](const AddBytes& add) {
        Sink body(add);
        copy_all(*open_range(file->path(), file, index.body_offset, index.body_size), body);
        body.flush();
    });
    return digest == file->read(body_end, sha1_size, "checksum");
}

} // namespace formats::archive
