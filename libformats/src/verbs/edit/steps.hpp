#pragma once

#include "verbs/select/selection.hpp"
#include <array>

namespace formats {

enum class FieldAction : std::uint8_t { set, unset, add, scale, append, remove };
inline constexpr std::array<std::string_view, 6> field_action_names{"set",   "unset",  "add",
                                                                    "scale", "append", "remove"};

/// `--scale Strength=1.1` is {scale, "Strength", "1.1"}.
struct FieldOperation {
    FieldAction action = FieldAction::set;
    std::string field;
    std::string text;

    /// For messages.
    [[nodiscard]] std::string_view name() const {
        return field_action_names.at(static_cast<std::size_t>(action));
    }
};

/// One selection and what is done to it, in the order of these members. After a copy, the rest is
/// done to the copy.
struct Step {
    Place place; ///< In the script, if it is from one.
    Selection selection;
    std::optional<std::string> copy;
    std::vector<FieldOperation> field_operations;
    std::optional<Vec3> move;
    std::optional<std::string> rename;
    bool deletes = false;
};

/// Throws an Error for a step that changes nothing, contradicts itself or would delete everything.
void check_step(const Step& step);

} // namespace formats
