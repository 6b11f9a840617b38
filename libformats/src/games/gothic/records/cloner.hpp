#pragma once

#include "games/gothic/records/draft.hpp"

#include <unordered_map>

namespace formats::gothic {

/// Copies nodes into a draft, from its own archive or from another version of it in any encoding.
class Cloner {
public:
    /// For copies within the draft.
    explicit Cloner(WorldDraft& draft)
        : draft_(draft), source_(draft.tree()), is_record_(draft.view().is_record()) {}
    /// The other version must outlive the draft.
    Cloner(WorldDraft& draft, const ArchiveRecords& other)
        : draft_(draft), source_(other.tree()), is_record_(other.is_record()) {}

    /// Says that a record is to be copied, so that other copies refer to its copy.
    zengin::Node& announce(const zengin::Node& original);
    /// Fills the copy of a record that was announced.
    void fill(const zengin::Node& original);
    /// Null when it was not announced.
    [[nodiscard]] zengin::Node* copy_of(const zengin::Node* original) const;

private:
    [[nodiscard]] bool is_foreign() const { return &source_ != &draft_.tree(); }
    zengin::Node* clone_nested(const zengin::Node& owner, const zengin::Item& item);
    void suit_dialect(zengin::Node& copy);

    WorldDraft& draft_;
    const zengin::Tree& source_;
    const std::vector<bool>& is_record_;
    std::unordered_map<const zengin::Node*, zengin::Node*> copies_;
};

} // namespace formats::gothic
