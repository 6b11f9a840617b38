#include "games/gothic/summary.hpp"

#include <algorithm>

namespace formats::gothic {

Summary summarise(const World& world) {
    Summary summary;
    summary.mesh_size =
        world.object().object(zengin::mesh_section).field(zengin::opaque_key).value.bytes.size();
    for (std::uint32_t i = 0; i < world.vobs().size(); ++i) {
        const Vob& vob = world.vobs()[i];
        if (vob.is_reference) {
            ++summary.tree_references;
        } else {
            ++summary.vob_count;
            ++summary.vobs_by_class[world.archive().decoded(vob.object.class_name())];
        }
        if (vob.object.is_a("zCMover")) {
            summary.movers.push_back(i);
        }
    }
    return summary;
}

std::map<std::string, std::uint32_t> other_records(const ArchiveRecords& view) {
    std::map<std::string, std::uint32_t> counts;
    for (std::size_t i = 0; i < view.records().size(); ++i) {
        if (view.subjects()[i].role == RecordObject::Role::other) {
            ++counts[view.records()[i].kinds.front()];
        }
    }
    return counts;
}

std::optional<std::vector<std::size_t>> selected_records(const DumpJob& job, const ArchiveRecords& view) {
    if (!job.options.id) {
        return std::nullopt;
    }
    return records_with_id(view.records(), *job.options.id);
}

} // namespace formats::gothic
