#include "games/cnc/mix/mix_archive.hpp"

#include "codecs/archive/members.hpp"
#include "codecs/archive/mix_name.hpp"
#include "games/cnc/mix/mix_names.hpp"

namespace formats::cnc {

using archive::MixHash;

MixArchive::MixArchive(Workspace& workspace, RandomAccessPtr file)
    : workspace_(workspace), file_(std::move(file)), index_(archive::read_mix_index(*file_)) {
    by_id_.reserve(index_.entries.size());
    for (std::size_t index = 0; index < index_.entries.size(); ++index) {
        const std::uint32_t id = index_.entries[index].id;
        by_id_.emplace(id, archive::search_mix_index(index_, id).value_or(index));
    }
}

const std::vector<Member>& MixArchive::members() const {
    std::call_once(naming_, [&] { members_ = name_mix_members(workspace_, *this); });
    return members_;
}

std::optional<std::size_t> MixArchive::find_id(std::uint32_t id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::size_t> MixArchive::find(std::string_view name) const {
    if (const auto id = archive::id_of_stand_in(name); id && find_id(*id)) {
        return find_id(*id);
    }
    const auto stored = archive::stored_mix_name(name);
    if (!stored) {
        return std::nullopt;
    }
    const auto found = find_id(archive::mix_id(*stored, MixHash::crc));
    return found ? found : find_id(archive::mix_id(*stored, MixHash::classic));
}

std::string MixArchive::damage(std::size_t index) const {
    const archive::MixEntry& entry = index_.entries[index];
    if (find_id(entry.id) != index) {
        return "another entry has the same id, and the game reads that one";
    }
    return archive::range_damage(*file_, index_.body_offset + entry.offset, entry.size);
}

RandomAccessPtr MixArchive::open(std::size_t index, std::string path) const {
    if (std::string problem = damage(index); !problem.empty()) {
        throw Error({.file = std::move(path)}, std::move(problem));
    }
    const archive::MixEntry& entry = index_.entries[index];
    return open_range(std::move(path), file_, entry.size == 0 ? 0 : index_.body_offset + entry.offset,
                      entry.size);
}

} // namespace formats::cnc
