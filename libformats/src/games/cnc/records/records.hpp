#pragma once

#include "games/cnc/layout/mod_layout.hpp"
#include "games/cnc/records/section_shape.hpp"
#include "workspace/records.hpp"

namespace formats::cnc {

/// The one field of a registry or an include list, whose keys only number its lines.
inline constexpr std::string_view items_field = "items";
/// The parent in an Ares header, `[Child]:[Parent]`. No key can have this name.
inline constexpr std::string_view parent_field = "[parent]";
/// In the mod scope, before an art key that the rules have too.
inline constexpr std::string_view art_field_prefix = "art.";

/// What a record stands for.
struct RecordSection {
    std::string_view name;      ///< Of the section, as bytes.
    const Type* type = nullptr; ///< Null for a section that describes no type.
    KeyFile file = KeyFile::rules;
    SectionShape shape = SectionShape::keys; ///< In the mod scope, `keys` or `names`.

    /// It has `items_field` and no other.
    [[nodiscard]] bool is_list() const {
        return shape == SectionShape::names || shape == SectionShape::objects;
    }
};

/// A field with the line and the table row behind it.
struct IniField {
    Field field;
    const Assignment* line = nullptr; ///< Null for a default, and for the two special fields.
    const KeyDefinition* key = nullptr;
};

/// Which files a view in the mod scope may change.
struct EditableFiles {
    bool is_overlay = false;       ///< Its last layer is an overlay.
    bool is_base_given = true;     ///< The rules below that have a view of their own.
    std::vector<IniFilePtr> named; ///< The overlays that have one.
};

/// The sections of one file as written, or the types and sections of a mod as the engine has them.
class IniRecords : public RecordView {
public:
    /// The files scope. `mod` says what the sections are.
    IniRecords(Mod mod, const IniFilePtr& file);
    /// The mod scope. `overlays` are those that are not among its layers.
    IniRecords(Mod mod, std::vector<IniFilePtr> overlays, EditableFiles editable = {});

    [[nodiscard]] const std::vector<Record>& records() const override { return records_; }
    [[nodiscard]] std::vector<Field> fields(std::size_t record) const override;
    [[nodiscard]] std::optional<FieldType> field_type(std::size_t record,
                                                      std::string_view field) const override;
    void apply(const Job& job, std::span<const Change> changes) const override;
    [[nodiscard]] bool has_id_field() const override { return false; }
    [[nodiscard]] Arrangements arrangements() const override;
    [[nodiscard]] std::string encoding() const override;

    [[nodiscard]] const Mod& mod() const { return mod_; }
    /// Null in the mod scope.
    [[nodiscard]] const IniFile* file() const { return written_ ? written_->files.front().get() : nullptr; }
    [[nodiscard]] const std::vector<IniFilePtr>& overlays() const { return overlays_; }
    [[nodiscard]] const EditableFiles& editable() const { return editable_; }
    [[nodiscard]] const RecordSection& subject(std::size_t record) const { return subjects_[record]; }
    [[nodiscard]] std::vector<IniField> ini_fields(std::size_t record) const;
    /// The table row of a field that the record has or may be given; null when there is none.
    [[nodiscard]] const KeyDefinition* key_of(std::size_t record, std::string_view field) const;

private:
    void add(const RecordSection& subject, const IniFile& file, ini::Range name);
    [[nodiscard]] std::optional<KeyScope> scope_of(const RecordSection& subject) const;
    [[nodiscard]] IniField field_of(const Assignment& line, const KeyDefinition* key) const;
    [[nodiscard]] std::vector<IniField> written_fields(std::size_t record) const;
    [[nodiscard]] std::vector<IniField> effective_fields(std::size_t record) const;
    [[nodiscard]] IniField effective_items(const RecordSection& subject) const;

    Mod mod_;
    DatabasePtr written_;
    std::unordered_map<std::string_view, std::vector<const ini::Block*>> blocks_;
    std::vector<IniFilePtr> overlays_;
    EditableFiles editable_;
    std::vector<Record> records_;
    std::vector<RecordSection> subjects_;
};

/// In the mod scope, each overlay that is named gets a view of the mod with it on top.
std::vector<std::unique_ptr<IniRecords>> open_records(IniFiles& store, std::span<const Input> inputs,
                                                      Scope scope);

} // namespace formats::cnc
