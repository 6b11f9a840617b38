#include "codecs/archive/mix_pack.hpp"

#include "base/io/bytes.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/ciphers.hpp"
#include "codecs/archive/mix_database.hpp"
#include "codecs/archive/mix_name.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::archive {
namespace {

using NameSet = std::unordered_set<std::string, AnyCase, AnyCase>;

struct Packed {
    std::uint32_t id = 0;
    std::string name; ///< As stored; empty for a stand-in.
    RandomAccessPtr content;
};

bool is_database(const PackItem& item) {
    return equal_any_case(file_name(item.name), mix_database_name);
}

MixDatabase given_database(std::span<const PackItem> items) {
    const auto item = std::ranges::find_if(items, is_database);
    if (item == items.end() || item->content->size() > max_mix_database_size) {
        return {};
    }
    const std::string bytes = item->content->read(0, item->content->size(), "name database");
    return read_mix_database(bytes).value_or(MixDatabase{});
}

/// A name keeps its folders only if it came with them out of an archive, whose database lists it so.
Packed prepare(const PackItem& item, const NameSet& listed_names, MixHash hash) {
    const std::string_view bare = file_name(item.name);
    if (const auto id = id_of_stand_in(bare)) {
        return {*id, {}, item.content};
    }
    auto name = stored_mix_name(item.name);
    if (!name || !listed_names.contains(*name)) {
        name = stored_mix_name(bare);
    }
    if (!name) {
        throw Error({.file = item.content->path()},
                    "the games cannot ask for this name: rename the file with Western European letters only");
    }
    return {mix_id(*name, hash), *name, item.content};
}

/// A database that came with the items is kept as it is while it names them all.
void add_database(std::vector<Packed>& members, const NameSet& listed_names, MixHash hash) {
    const std::uint32_t id = mix_id(mix_database_name, hash);
    MixDatabase database{{std::string(mix_database_name)}, hash};
    bool is_complete = true;
    for (const Packed& member : members) {
        if (!member.name.empty() && member.id != id) {
            database.names.push_back(member.name);
            is_complete = is_complete && listed_names.contains(member.name);
        }
    }
    if (!is_complete) {
        std::erase_if(members, [&](const Packed& member) { return member.id == id; });
        const std::string name(mix_database_name);
        members.push_back({id, name, open_memory(make_source(name, write_mix_database(database)))});
    }
}

std::uint32_t checked_body_size(const std::vector<Packed>& sorted) {
    if (sorted.size() > max_mix_entries) {
        throw Error(
            fmt::format("a MIX holds at most {} files, but there are {}", max_mix_entries, sorted.size()));
    }
    const auto twin = std::ranges::adjacent_find(sorted, {}, &Packed::id);
    if (twin != sorted.end()) {
        throw Error({.file = std::next(twin)->content->path()},
                    fmt::format("has the same id in a MIX ({:08x}) as {}: rename one of them", twin->id,
                                printable(twin->content->path())));
    }
    std::uint64_t size = 0;
    for (const Packed& member : sorted) {
        size += member.content->size();
    }
    if (size > max_mix_size) {
        throw Error(fmt::format("a MIX holds at most {} bytes, but the files have {}", max_mix_size, size));
    }
    return static_cast<std::uint32_t>(size);
}

void write_mix(const std::vector<Packed>& sorted, MixHash hash, bool checksum, Sink& out) {
    const std::uint32_t body_size = checked_body_size(sorted);
    // Tiberian Dawn knows only the old header, in which a count of 0 would read as the new one.
    if (hash == MixHash::crc || checksum || sorted.empty()) {
        store<std::uint16_t>(out, 0);
        store<std::uint16_t>(out, checksum ? mix_has_checksum : 0);
    }
    store<std::uint16_t>(out, static_cast<std::uint16_t>(sorted.size()));
    store<std::uint32_t>(out, body_size);
    std::uint32_t offset = 0;
    for (const Packed& member : sorted) {
        const auto size = static_cast<std::uint32_t>(member.content->size());
        store<std::uint32_t>(out, member.id);
        store<std::uint32_t>(out, offset);
        store<std::uint32_t>(out, size);
        offset += size;
    }
    const std::string digest = sha1([&](const AddBytes& add) {
        Sink body([&](std::string_view piece) {
            out.write(piece);
            add(checksum ? piece : "");
        });
        for (const Packed& member : sorted) {
            copy_all(*member.content, body);
        }
        body.flush();
    });
    out.write(checksum ? digest : "");
}

} // namespace

void pack_mix(std::span<const PackItem> items, const MixPackOptions& options, Sink& out) {
    const MixDatabase given = given_database(items);
    const MixHash hash = options.hash.value_or(given.hash);
    NameSet listed_names;
    for (std::string name : given.names) {
        std::ranges::replace(name, '/', '\\');
        listed_names.insert(std::move(name));
    }
    std::vector<Packed> members;
    members.reserve(items.size() + 1);
    for (const PackItem& item : items) {
        members.push_back(prepare(item, listed_names, hash));
    }
    add_database(members, listed_names, hash);
    std::ranges::stable_sort(members, comes_before, &Packed::id);
    write_mix(members, hash, options.checksum, out);
}

} // namespace formats::archive
