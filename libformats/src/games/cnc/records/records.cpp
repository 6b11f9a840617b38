#include "games/cnc/records/records.hpp"

#include "games/cnc/ini/dialect.hpp"
#include "games/cnc/records/fields.hpp"
#include "games/cnc/records/followers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

std::vector<std::string> kinds_of(const RecordSection& subject) {
    if (subject.type == nullptr) {
        return subject.shape == SectionShape::names ? std::vector<std::string>{"Registry", "Section"}
                                                    : std::vector<std::string>{"Section"};
    }
    std::vector<std::string> names;
    for (std::optional<Kind> kind = subject.type->kind; kind; kind = parent_kind(*kind)) {
        names.emplace_back(kind_name(*kind));
    }
    return names;
}

bool is_art_file(const Mod& mod, const IniFilePtr& file) {
    return mod.art() != nullptr && std::count(mod.art()->files.begin(), mod.art()->files.end(), file) > 0;
}

// Of the types that share a section, the first kind names it: [GAWALL] is a building and an overlay.
std::unordered_map<std::string_view, const Type*> types_by_section(const Mod& mod, KeyFile file) {
    std::unordered_map<std::string_view, const Type*> types;
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
        for (const Type* type : mod.types(static_cast<Kind>(kind))) {
            const bool is_in_art = lives_in_art(type->kind);
            if (file == KeyFile::rules ? !is_in_art : is_in_art || is_kind_of(type->kind, Kind::object)) {
                types.try_emplace(file == KeyFile::art ? mod.image(*type) : type->id, type);
            }
        }
    }
    return types;
}

IniField text_field(std::string_view name, Value value, Place place) {
    return {.field = {std::string(name), std::move(value), {}, std::move(place)},
            .line = nullptr,
            .key = nullptr};
}

// The keys of a section in all its layers, each once.
std::vector<std::string_view> keys_in_layers(const Mod& mod, std::string_view name) {
    std::vector<std::string_view> keys;
    std::unordered_set<std::string_view> seen;
    for (const auto& layer : mod.layers()) {
        if (const Section* section = layer->rules->find(name)) {
            for (const Assignment& line : section->assignments) {
                if (seen.insert(line.key).second) {
                    keys.push_back(line.key);
                }
            }
        }
    }
    return keys;
}

std::vector<const Assignment*> effective_rules(const Mod& mod, const RecordSection& subject) {
    std::vector<const Assignment*> lines;
    if (subject.file == KeyFile::rules) {
        for (const std::string_view key : keys_in_layers(mod, subject.name)) {
            lines.push_back(subject.type != nullptr ? mod.rules_value(*subject.type, key)
                                                    : mod.global_value(subject.name, key));
        }
    }
    std::erase(lines, nullptr);
    return lines;
}

std::vector<const Assignment*> effective_art(const Mod& mod, const Type& type) {
    std::vector<const Assignment*> lines;
    if (mod.art() == nullptr || (!lives_in_art(type.kind) && !is_kind_of(type.kind, Kind::object))) {
        return lines;
    }
    const Section* by_image = mod.art_section(type);
    const Section* by_id = mod.art()->find(type.id);
    for (const Section* section : {by_image, by_id != by_image ? by_id : nullptr}) {
        if (section == nullptr) {
            continue;
        }
        for (const Assignment& line : section->assignments) {
            if (mod.art_value(type, line.key) == &line) {
                lines.push_back(&line);
            }
        }
    }
    return lines;
}

} // namespace

IniRecords::IniRecords(Mod mod, const IniFilePtr& file)
    // OpenTS is the engine that reads a file just as it stands: no cuts, includes or inheritance.
    : mod_(std::move(mod)), written_(merge_files({file}, Engine::opents, {})) {
    for (const ini::Block& block : file->document().blocks()) {
        blocks_[file->document().text(block.name)].push_back(&block);
    }
    const KeyFile side = is_art_file(mod_, file) ? KeyFile::art : KeyFile::rules;
    const auto types = types_by_section(mod_, side);
    for (const Section& section : written_->sections) {
        const auto type = types.find(section.name);
        const SectionShape shape = shape_of(mod_, section);
        const bool is_type = type != types.end() && shape != SectionShape::names;
        add({section.name, is_type ? type->second : nullptr, side, is_type ? SectionShape::keys : shape},
            *file, section.header);
    }
}

IniRecords::IniRecords(Mod mod, std::vector<IniFilePtr> overlays, EditableFiles editable)
    : mod_(std::move(mod)), overlays_(std::move(overlays)), editable_(std::move(editable)) {
    std::unordered_set<std::string_view> names;
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
        for (const Type* type : mod_.types(static_cast<Kind>(kind))) {
            const RecordSection subject{type->id, type,
                                        lives_in_art(type->kind) ? KeyFile::art : KeyFile::rules};
            if (const Section* section = mod_.section(*type)) {
                add(subject, *section->file, section->header);
            } else {
                add(subject, *type->origin->file, type->origin->written().value);
            }
            if (!names.insert(type->id).second) {
                records_.back().key += fmt::format(" ({})", kind_name(type->kind));
            }
        }
    }
    for (const auto& layer : mod_.layers()) {
        for (const Section& section : layer->rules->sections) {
            if (names.insert(section.name).second) {
                const bool is_list = shape_of(mod_, section) == SectionShape::names;
                add({section.name, nullptr, KeyFile::rules,
                     is_list ? SectionShape::names : SectionShape::keys},
                    *section.file, section.header);
            }
        }
    }
}

void IniRecords::add(const RecordSection& subject, const IniFile& file, ini::Range name) {
    Record record;
    record.id = file.unicode(subject.name);
    record.key = record.id;
    record.kinds = kinds_of(subject);
    record.place = file.place(name);
    records_.push_back(std::move(record));
    subjects_.push_back(subject);
}

std::optional<KeyScope> IniRecords::scope_of(const RecordSection& subject) const {
    return subject.type != nullptr ? KeyTable::scope(subject.type->kind) : mod_.keys().global(subject.name);
}

const KeyDefinition* IniRecords::key_of(std::size_t record, std::string_view field) const {
    const RecordSection& subject = subjects_[record];
    const KeyTable& keys = mod_.keys();
    const auto scope = scope_of(subject);
    if (!scope) {
        // So that a value has its type even while its section is not listed. Where kinds disagree, as
        // Tiberium does about `Image`, that of most objects holds.
        const KeyDefinition* key = keys.find(KeyTable::scope(Kind::building), KeyFile::rules, field);
        key = key != nullptr ? key : keys.find_anywhere(field);
        return key != nullptr && key->name != "*" ? key : nullptr;
    }
    if (written_) {
        return keys.find(*scope, subject.file, field);
    }
    if (field.starts_with(art_field_prefix)) {
        return keys.find(*scope, KeyFile::art, field.substr(art_field_prefix.size()));
    }
    const KeyDefinition* key = keys.find(*scope, subject.file, field);
    return key != nullptr ? key : keys.find(*scope, KeyFile::art, field);
}

IniField IniRecords::field_of(const Assignment& line, const KeyDefinition* key) const {
    std::string text = line.file->unicode(line.value);
    Value value = typed_value(mod_, key, text);
    return {{line.file->unicode(line.key), std::move(value), std::move(text), line.place()}, &line, key};
}

std::vector<IniField> IniRecords::written_fields(std::size_t record) const {
    const RecordSection& subject = subjects_[record];
    const ini::Document& document = file()->document();
    std::vector<IniField> fields;
    Value::List items;
    for (const ini::Block* block : blocks_.at(subject.name)) {
        if (const auto parent = header_parent(document, *block)) {
            fields = {
                text_field(parent_field, {file()->unicode(document.text(*parent))}, file()->place(*parent))};
        }
        for (const ini::Entry& entry : document.entries(*block)) {
            if (subject.shape != SectionShape::keys && entry.value.size > 0) {
                items.push_back({file()->unicode(document.text(entry.value))});
            }
        }
    }
    if (subject.shape == SectionShape::packed) {
        std::string data;
        for (const Value& line : items) {
            data += to_string(line);
        }
        return {text_field(packed_field, {std::move(data)}, records_[record].place)};
    }
    if (subject.shape == SectionShape::objects) {
        items = with_followers_named(subject.name, std::move(items));
    }
    if (subject.is_list()) {
        return {text_field(items_field, {std::move(items)}, records_[record].place)};
    }
    for (const Assignment& line : written_->by_name.at(subject.name)->assignments) {
        fields.push_back(field_of(line, key_of(record, line.key)));
    }
    return fields;
}

IniField IniRecords::effective_items(const RecordSection& subject) const {
    Value::List items;
    Place place;
    for (const auto& layer : mod_.layers()) {
        if (const Section* section = layer->rules->find(subject.name)) {
            place = section->place();
            for (const Assignment& line : section->assignments) {
                items.push_back({line.file->unicode(line.value)});
            }
        }
    }
    return text_field(items_field, {std::move(items)}, std::move(place));
}

std::vector<IniField> IniRecords::effective_fields(std::size_t record) const {
    const RecordSection& subject = subjects_[record];
    if (subject.is_list()) {
        return {effective_items(subject)};
    }
    const auto scope = scope_of(subject);
    const auto find = [&](KeyFile file, std::string_view name) {
        return scope ? mod_.keys().find(*scope, file, name) : key_of(record, name);
    };
    std::vector<IniField> fields;
    std::unordered_set<std::string_view> names;
    for (const Assignment* line : effective_rules(mod_, subject)) {
        fields.push_back(field_of(*line, find(KeyFile::rules, line->key)));
        names.insert(line->key);
    }
    if (subject.type != nullptr) {
        for (const Assignment* line : effective_art(mod_, *subject.type)) {
            fields.push_back(field_of(*line, find(KeyFile::art, line->key)));
            if (find(KeyFile::rules, line->key) != nullptr || !names.insert(line->key).second) {
                fields.back().field.name.insert(0, art_field_prefix);
            }
        }
    }
    if (!scope) {
        return fields;
    }
    for (const KeyDefinition* key : mod_.keys().keys(*scope)) {
        if (!key->default_value.empty() && !key->is_pattern() && key == key_of(record, key->name) &&
            names.insert(key->name).second) {
            const std::string text(key->default_value);
            fields.push_back(
                {{std::string(key->name), typed_value(mod_, key, text), text, {}}, nullptr, key});
        }
    }
    return fields;
}

std::vector<IniField> IniRecords::ini_fields(std::size_t record) const {
    return written_ ? written_fields(record) : effective_fields(record);
}

std::vector<Field> IniRecords::fields(std::size_t record) const {
    std::vector<Field> fields;
    for (IniField& field : ini_fields(record)) {
        fields.push_back(std::move(field.field));
    }
    return fields;
}

std::optional<FieldType> IniRecords::field_type(std::size_t record, std::string_view field) const {
    const SectionShape shape = subjects_[record].shape;
    if (shape == SectionShape::keys) {
        return field_type_of(mod_, key_of(record, field));
    }
    const bool is_list = subjects_[record].is_list();
    const FieldType type{.kind =
                             shape == SectionShape::names ? FieldType::Kind::text : FieldType::Kind::opaque,
                         .is_list = is_list,
                         .merges_by_item = is_list};
    return field == (is_list ? items_field : packed_field) ? std::optional(type) : std::nullopt;
}

} // namespace formats::cnc
