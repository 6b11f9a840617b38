#pragma once

#include "games/gothic/records/archive_records.hpp"
#include "games/gothic/records/fields.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

// What the text and the JSON of `dump` both show.
namespace formats::gothic {

struct Summary {
    /// VOBs defined in the tree. Those that it only refers to, such as camera keyframes, are apart.
    std::map<std::string, std::uint32_t> vobs_by_class;
    std::uint32_t vob_count = 0;
    std::uint32_t tree_references = 0;
    std::size_t mesh_size = 0;
    std::vector<std::uint32_t> movers;
};

Summary summarise(const World& world);

/// How many records there are of each kind, beside VOBs and the waynet.
std::map<std::string, std::uint32_t> other_records(const ArchiveRecords& view);

/// The records that `--id` names; none when it is not given.
std::optional<std::vector<std::size_t>> selected_records(const DumpJob& job, const ArchiveRecords& view);

} // namespace formats::gothic
