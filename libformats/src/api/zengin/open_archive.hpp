#pragma once

#include "games/gothic/records/draft.hpp"
#include "workspace/format.hpp"
#include "workspace/workspace.hpp"
#include <formats/zengin.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace formats::zengin {

/// One draft that lasts through all edits and saves of an Archive. A handle is a position in its members:
/// the records of the file, and then what was added.
class OpenArchive {
public:
    using Role = gothic::RecordObject::Role;
    using WayEnds = std::array<std::size_t, 2>;

    /// Reads the path, unless it is given the bytes.
    OpenArchive(const std::string& path, std::optional<std::string> bytes, const Options& options);

    [[nodiscard]] Encoding encoding() const { return view_.tree().header.encoding; }
    std::string bytes(Encoding wanted);
    std::vector<std::string> take_warnings() { return job_.notices.take(); }

    [[nodiscard]] bool is_removed(std::size_t member) const { return members_[member].is_removed; }
    /// Throws an Error for a member that was removed, as does all that takes a member.
    Node& node(std::size_t member);
    Role role(std::size_t member);
    bool is_a(std::size_t member, std::string_view class_name);
    Place place(std::size_t member);
    [[noreturn]] void fail(std::size_t member, const std::string& message);
    /// Throws an Error unless a handle's archive is this one.
    void require_own(OpenArchive& owner, std::size_t member) const;

    /// Empty when it has no such field.
    std::string text(std::size_t member, std::string_view key);
    std::string name(std::size_t member) { return text(member, name_key(node(member))); }
    std::vector<std::string> field_names(std::size_t member);
    std::optional<Value> get(std::size_t member, std::string_view field);
    void set(std::size_t member, std::string_view field, const Value& value);
    /// With all below it.
    void move(std::size_t member, const Vec3& offset);

    /// `no_record` stands for the parent of the roots.
    std::size_t parent(std::size_t vob);
    const std::vector<std::size_t>& children(std::size_t vob);
    /// Each is followed by its own.
    std::vector<std::size_t> descendants(std::size_t vob);
    [[nodiscard]] std::vector<std::size_t> with_role(Role role) const;
    [[nodiscard]] const std::vector<WayEnds>& ways() const { return ways_; }

    std::size_t add_vob(std::string_view class_name, std::string_view name, const Vec3& position,
                        std::size_t parent);
    std::size_t add_waypoint(std::string_view name, const Vec3& position);
    void set_parent(std::size_t vob, std::size_t parent);
    void remove(std::size_t member);
    void add_way(std::size_t from, std::size_t to);
    void remove_way(std::size_t from, std::size_t to);

private:
    struct Member {
        Role role = Role::other;
        std::uint32_t node = 0;
        std::size_t parent = no_record;
        std::vector<std::size_t> children; ///< Sorted, which is the order of the draft's branches.
        bool is_removed = false;
    };
    /// A field, stored or not.
    struct FieldOfNode {
        Node* owner = nullptr;
        const Item* item = nullptr; ///< Null when it is not stored.
        FieldType type;
    };

    Member& living(std::size_t member);
    [[nodiscard]] Place place_as_read(std::size_t member) const;
    FieldOfNode find_field(std::size_t member, std::string_view field);
    std::vector<std::size_t>& children_of_parent(std::size_t parent);
    std::uint32_t branch(std::size_t vob);
    std::size_t add_member(Role role, const ClassLayout& layout, std::string_view name, const Vec3& position);

    Workspace workspace_;
    Job job_;
    gothic::ArchiveRecords view_;
    gothic::WorldDraft draft_;
    Tree& tree_ = draft_.tree();
    // Apart from the draft's forest and waynet, which would open every node and refuse a damaged file.
    std::vector<Member> members_;
    std::vector<std::size_t> roots_;
    std::vector<WayEnds> ways_;
};

inline Vec3 to_vec3(const Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace formats::zengin
