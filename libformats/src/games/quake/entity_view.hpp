#pragma once

#include "games/quake/level.hpp"

namespace formats::quake {

/// Opaque fields, so that diff and merge do not pass over what is not an entity's key.
inline constexpr std::string_view brushes_field = "(brushes)";
inline constexpr std::string_view compiled_field = "(compiled)"; ///< Of a BSP's world.
inline constexpr std::string_view header_field = "(header)";     ///< Of a save's globals.

class EntityView final : public RecordView {
public:
    EntityView(const Job& job, const Input& input, Scope scope) : level_(job, input), scope_(scope) {}

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const std::vector<Record>& records() const override { return level_.records(); }
    [[nodiscard]] std::vector<Field> fields(std::size_t record) const override;
    [[nodiscard]] std::optional<FieldType> field_type(std::size_t record,
                                                      std::string_view field) const override;
    [[nodiscard]] bool is_stored_alike(std::size_t record, const RecordView& other,
                                       std::size_t other_record) const override;
    [[nodiscard]] Arrangements arrangements() const override;
    void apply(const Job& job, std::span<const Change> changes) const override;

private:
    Level level_;
    Scope scope_;
};

/// The items of a list, as text.
std::vector<std::string> texts_in(const Value& list);

/// Lists are split, and numbers and vectors are typed when they are well formed; all else is text.
Value typed_value(std::string_view key, const std::string& text);

} // namespace formats::quake
