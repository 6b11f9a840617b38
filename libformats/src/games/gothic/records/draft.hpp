#pragma once

#include "codecs/zengin/tree/vob_forest.hpp"
#include "codecs/zengin/tree/waynet.hpp"
#include "games/gothic/records/archive_records.hpp"

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace formats::gothic {

/// The one kind of visual that the engine loads once for all its users.
inline constexpr std::string_view shared_visual_class = "zCProgMeshProto";

/// An archive that is being edited, and the bookkeeping that keeps it consistent.
/// Whatever is not asked for is not rebuilt, so it keeps its faults.
class WorldDraft {
public:
    struct Model {
        const zengin::Node& owner;
        const zengin::Node& node;
    };
    enum class Row : std::uint8_t { last, same };

    WorldDraft(const Job& job, const ArchiveRecords& view);

    [[nodiscard]] const ArchiveRecords& view() const { return view_; }
    /// The nodes have their items once `node` has opened them.
    [[nodiscard]] zengin::Tree& tree() { return tree_; }
    [[nodiscard]] zengin::Node& node(std::uint32_t number) { return lazy_.open(number, view_.is_record()); }
    void notice(const std::string& text) const;

    /// Text as the bytes of the file's code page. Throws an Error, without a place, if it has none.
    std::string_view encoded(std::string_view text);
    /// A visual object for a file, shared with other VOBs where the engine would share it.
    zengin::Node* visual_for(std::string_view file);
    /// Has the node put in order, with its counts worked out, at the end.
    void touch(zengin::Node& node) { touched_.insert(node.number); }
    [[nodiscard]] const std::unordered_set<std::uint32_t>& touched() const { return touched_; }

    /// Both make the section if the world has none, and throw an Error if it is too damaged.
    zengin::VobForest& forest();
    zengin::Waynet& waynet();
    /// None for a VOB that is not in the tree.
    std::optional<std::uint32_t> branch_of(const zengin::Node& vob);
    std::uint32_t add_branch(zengin::Node& vob, std::uint32_t parent);
    /// Has `owner` list the node as the model's owner lists the model, if it does: a subtitle in its
    /// library, a keyframe in its camera.
    void list_like(zengin::Node& owner, zengin::Node& node, const Model& model, Row row);

    /// Takes the node out of the tree, the waynet and lists; other references become nulls.
    void remove(const zengin::Node& node, RecordObject::Role role);
    [[nodiscard]] bool is_removed(const zengin::Node* node) const { return removed_.contains(node); }

    std::string finish();

private:
    zengin::Node& world_section(std::string_view name);
    void check_list(const zengin::Node& owner) const;
    void finish_structure();
    void drop_references(zengin::Node& owner);

    const Job& job_;
    const ArchiveRecords& view_;
    zengin::LazyTree lazy_;
    zengin::Tree& tree_ = lazy_.tree();
    bool is_code_page_settled_ = false;
    std::unordered_set<std::uint32_t> touched_;
    std::unordered_set<const zengin::Node*> removed_;
    std::optional<std::unordered_map<std::string_view, zengin::Node*, AnyCase, AnyCase>> meshes_;

    zengin::Node* forest_node_ = nullptr;
    zengin::VobForest forest_;
    std::unordered_map<const zengin::Node*, std::uint32_t> branches_;
    zengin::Node* waynet_node_ = nullptr;
    zengin::Waynet waynet_;
};

} // namespace formats::gothic
