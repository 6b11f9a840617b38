#pragma once

#include "games/gothic/records/cloner.hpp"

#include <map>
#include <span>
#include <vector>

namespace formats::gothic {

/// Brings the records that a batch of changes adopts into a draft.
class Adoption {
public:
    Adoption(WorldDraft& draft, std::span<const Change> changes);

    /// Adds all but the ways, and appends every adopted record to the two lists.
    void add_objects(std::vector<RecordObject>& subjects, std::vector<std::size_t>& parents);
    /// For after the waypoints have been deleted.
    void add_ways();
    /// A SetField of such a record gives one of its ends, and is made here.
    [[nodiscard]] bool is_adopted_way(std::size_t record) const;

private:
    struct Adopted {
        const ArchiveRecords* from;
        std::size_t record;
        std::size_t parent;
        zengin::Node* copy = nullptr; ///< Null for a way.

        [[nodiscard]] const RecordObject& subject() const { return from->subjects()[record]; }
        [[nodiscard]] const zengin::Node& original() const { return from->node(subject().node); }
    };

    Cloner& cloner_for(const Adopted& adopted);
    void place(const Adopted& adopted);
    void place_below_parent(const Adopted& adopted, const std::vector<RecordObject>& subjects);
    zengin::Node& home_for(const Adopted& adopted);

    WorldDraft& draft_;
    std::vector<Adopted> adopted_;
    std::map<std::pair<std::size_t, std::string>, std::string> end_keys_; ///< By way and field.
    std::map<const ArchiveRecords*, Cloner> cloners_;
};

} // namespace formats::gothic
