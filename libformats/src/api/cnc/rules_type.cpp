#include <formats/rules.hpp>

#include "api/cnc/live_mod.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "games/cnc/edits/field_changes.hpp"
#include "games/cnc/edits/spelling.hpp"
#include "games/cnc/records/fields.hpp"
#include "games/cnc/turrets/from_rules.hpp"
#include "verbs/select/field_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats::cnc {
namespace {

using ItemKind = FieldType::Kind;

template <class T> constexpr bool is_vector = false;
template <class T> constexpr bool is_vector<std::vector<T>> = true;

template <class T> FieldType type_for() {
    if constexpr (is_vector<T>) {
        return {.kind = type_for<typename T::value_type>().kind, .is_list = true};
    } else if constexpr (std::same_as<T, bool>) {
        return {.kind = ItemKind::boolean};
    } else if constexpr (std::same_as<T, int>) {
        return {.kind = ItemKind::integer};
    } else {
        return {.kind = std::same_as<T, double> ? ItemKind::real : ItemKind::text};
    }
}

Value::List items_in(const Value& value) {
    const auto* items = value.as<Value::List>();
    return items != nullptr ? *items : Value::List{value};
}

template <class T> T converted(const Value& value) {
    if constexpr (is_vector<T>) {
        T items;
        for (const Value& item : items_in(value)) {
            items.push_back(converted<typename T::value_type>(item));
        }
        return items;
    } else if constexpr (std::same_as<T, std::string>) {
        return to_string(value);
    } else if constexpr (std::same_as<T, bool>) {
        return to_string(value) == "true";
    } else {
        // By way of its digits, so that the engine's 32-bit 0.1 is the caller's 0.1.
        const auto number = parse_real(to_string(value));
        if (!number) {
            throw Error("expected a number, found " + in_quotes(to_string(value)));
        }
        return static_cast<T>(*number);
    }
}

/// What the text of a key gives a caller who wants that type. The type is checked even with no text.
std::optional<Value> read_as(const FieldType& wanted, const Mod& mod, const KeyDefinition* key,
                             const std::optional<std::string>& text) {
    const FieldType type = field_type_of(mod, key);
    const bool goes_by_text = type.kind == ItemKind::text ||
                              (wanted.kind == ItemKind::text && type.kind != ItemKind::choice) ||
                              (wanted.kind == ItemKind::text && type.is_list != wanted.is_list);
    if (goes_by_text) {
        return text ? std::optional(parse_value(wanted, *text)) : std::nullopt;
    }
    const bool fits = wanted.kind == type.kind || wanted.kind == ItemKind::text ||
                      (wanted.kind == ItemKind::real && type.kind == ItemKind::integer);
    if (!fits || (type.is_list && !wanted.is_list)) {
        throw Error(fmt::format("expected get<T> for its type, {}, found another T", type_in_words(key)));
    }
    return text ? std::optional(typed_value(mod, key, *text)) : std::nullopt;
}

void require_writable(IniPart part, std::string_view text) {
    if (const std::string problem = why_unwritable(part, text); !problem.empty()) {
        throw Error(problem);
    }
}

/// Text is left to `parse_value`, which would take 1 for yes, and anything at all for a name.
void check_item(const Value& item, bool is_in_list, const FieldType& type, const KeyDefinition* key) {
    if (const auto* text = item.as<std::string>()) {
        require_writable(IniPart::value, *text);
        if (is_in_list && text->find(',') != std::string::npos) {
            throw Error("expected an item with no comma, found " + in_quotes(*text));
        }
        return;
    }
    const auto number = number_in(item);
    const bool is_numeric = type.kind == ItemKind::integer || type.kind == ItemKind::real;
    const bool fits = key == nullptr || (number ? is_numeric : type.kind == ItemKind::boolean);
    if (!fits || !std::isfinite(number.value_or(0))) {
        throw Error(fmt::format("expected {}, found the {} {}",
                                key != nullptr ? type_in_words(key) : "a value", number ? "number" : "bool",
                                to_string(item)));
    }
}

SetField checked_change(const ModRecords& view, std::size_t record, const std::string& field,
                        const Value& value) {
    require_writable(IniPart::key, field);
    const KeyDefinition* key = view.key_of(record, field);
    key = key != nullptr && key->type == ValueType::unread ? nullptr : key;
    const FieldType type = field_type_of(view.mod(), key);
    const auto* items = value.as<Value::List>();
    for (const Value& item : items_in(value)) {
        check_item(item, items != nullptr, type, key);
    }
    if (key == nullptr || (items != nullptr && items->empty() && type.kind == ItemKind::text)) {
        return {record, field, value, {}};
    }
    const bool keeps_spelling = value.as<std::string>() != nullptr && type.kind != ItemKind::choice;
    const std::string text = to_string(value);
    return {record, field, parse_value(type, text), keeps_spelling ? text : ""};
}

/// Gives an Error that has no line of its own the place and the name of the key.
template <class Work> auto about_key(const RulesType& type, std::string_view key, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        if (error.place().line != 0) {
            throw;
        }
        throw Error(type.where(key).value_or(type.place()),
                    fmt::format("{} of [{}]: {}", printable(key), printable(type.id()), error.message()));
    }
}

} // namespace

RulesType::RulesType(std::shared_ptr<LiveMod> mod, std::size_t record)
    : mod_(std::move(mod)), kind_(kind_of(mod_->view().records()[record])),
      id_(mod_->view().records()[record].id) {}

std::size_t RulesType::record() const {
    const auto found = mod_->find(kind_, id_);
    if (!found) {
        throw Error({.file = mod_->view().mod().base_file().path()},
                    fmt::format("the rules no longer have the {} {}", kind_, in_quotes(id_)));
    }
    return *found;
}

Place RulesType::place() const {
    if (mod_->has_stale_places()) {
        mod_->catch_up();
    }
    const std::size_t found = record();
    return mod_->view().records()[found].place;
}

std::optional<Place> RulesType::where(std::string_view key) const {
    if (mod_->has_stale_places() || mod_->is_waiting(record(), key)) {
        mod_->catch_up();
    }
    const Assignment* line = find_slot(mod_->view(), record(), key).line;
    return line != nullptr ? std::optional(line->place()) : std::nullopt;
}

std::vector<std::string> RulesType::keys() const {
    if (mod_->has_stale_places() && mod_->is_waiting(record())) {
        mod_->catch_up();
    }
    std::vector<std::string> names;
    for (IniField& each : mod_->view().ini_fields(record())) {
        if (each.line != nullptr) {
            names.push_back(std::move(each.field.name));
        }
    }
    return names;
}

template <class T> std::optional<T> RulesType::read(std::string_view key) const {
    const std::size_t found = record();
    return about_key(*this, key, [&] {
        const ModRecords& view = mod_->view();
        const auto value =
            read_as(type_for<T>(), view.mod(), view.key_of(found, key), mod_->text_of(found, key));
        return value ? std::optional(converted<T>(*value)) : std::nullopt;
    });
}

template std::optional<int> RulesType::read<int>(std::string_view) const;
template std::optional<double> RulesType::read<double>(std::string_view) const;
template std::optional<bool> RulesType::read<bool>(std::string_view) const;
template std::optional<std::string> RulesType::read<std::string>(std::string_view) const;
template std::optional<std::vector<int>> RulesType::read<std::vector<int>>(std::string_view) const;
template std::optional<std::vector<double>> RulesType::read<std::vector<double>>(std::string_view) const;
template std::optional<std::vector<std::string>>
    RulesType::read<std::vector<std::string>>(std::string_view) const;

TurretNames RulesType::turret() const {
    if (mod_->is_waiting(record())) {
        mod_->catch_up();
    }
    const ModRecords& view = mod_->view();
    const Type* type = view.subject(record()).type;
    const bool can_have_one =
        type != nullptr && std::ranges::count(turrets::kinds_with_turrets, type->kind) > 0;
    const auto parts = can_have_one ? turrets::turret_set_of(view.mod(), *type) : std::nullopt;
    if (!parts) {
        return {.reason = "no key gives it a turret or a barrel"};
    }
    const turrets::Gun& gun = parts->guns.front();
    return {parts->anim, gun.turret ? gun.turret->name : "", gun.barrel ? gun.barrel->name : "",
            parts->reason};
}

void RulesType::set_value(std::string_view key, const Value& value) {
    const std::size_t found = record();
    about_key(*this, key, [&] {
        const std::string field(key);
        mod_->change(found, field, checked_change(mod_->view(), found, field, value));
    });
}

void RulesType::erase(std::string_view key) {
    const std::size_t found = record();
    const std::string field(key);
    if (mod_->is_waiting(found, key) || find_slot(mod_->view(), found, key).line != nullptr) {
        mod_->change(found, field, UnsetField{found, field});
    }
}

} // namespace formats::cnc
