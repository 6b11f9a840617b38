#include "games/cnc/edits/spelling.hpp"

#include "codecs/ini/values.hpp"
#include "games/cnc/records/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats::cnc {
namespace {

/// The engine keeps single precision, so further digits are only the noise of arithmetic.
std::string spell_real(double value) {
    return format_number(parse_real(fmt::format("{:.7g}", value)).value_or(value));
}

std::string spell_bool(bool value, std::string_view old) {
    if (has_word("true false", old)) {
        return value ? "true" : "false";
    }
    return value ? "yes" : "no";
}

std::string spell_item(const KeyDefinition* key, const Value& item, std::string_view old) {
    if (const bool* flag = item.as<bool>()) {
        return spell_bool(*flag, old);
    }
    const auto number = number_in(item);
    if (!number || key == nullptr || (key->type != ValueType::real && key->type != ValueType::verses)) {
        return to_string(item);
    }
    const std::string percent = spell_real(*number * 100);
    // Verses drop the fraction of a percentage.
    const bool fits = key->type != ValueType::verses || percent.find('.') == std::string::npos;
    return old.ends_with('%') && fits ? percent + "%" : spell_real(*number);
}

bool reads_as(const Mod& mod, const KeyDefinition* key, std::string_view text, const Value& value) {
    return to_string(typed_value(mod, key, std::string(text))) == to_string(value);
}

std::string spell_list(const Mod& mod, const KeyDefinition* key, const Value::List& items,
                       std::string_view old) {
    const std::vector<std::string_view> old_items = ini::read_list(old);
    std::vector<std::string> texts;
    for (const Value& item : items) {
        // An item past the old end is written like the last old one.
        const std::string_view before =
            old_items.empty() ? "" : old_items[std::min(texts.size(), old_items.size() - 1)];
        const bool is_same = texts.size() < old_items.size() && reads_as(mod, key, before, item);
        texts.push_back(is_same ? std::string(before) : spell_item(key, item, trim(before)));
    }
    return join(texts, ",");
}

void require_writable_part(const EditSession& session, std::size_t record, IniPart part,
                           std::string_view text) {
    if (const std::string problem = why_unwritable(part, text); !problem.empty()) {
        session.fail(record, problem);
    }
}

} // namespace

std::string spell_value(const Mod& mod, const KeyDefinition* key, const SetField& change,
                        std::string_view old) {
    if (!change.spelling.empty() && (key == nullptr || reads_as(mod, key, change.spelling, change.value))) {
        return std::string(trim(change.spelling));
    }
    if (!old.empty() && reads_as(mod, key, old, change.value)) {
        return std::string(old);
    }
    const auto* items = change.value.as<Value::List>();
    return std::string(
        trim(items != nullptr ? spell_list(mod, key, *items, old) : spell_item(key, change.value, old)));
}

std::string why_unwritable(IniPart part, std::string_view text) {
    std::string_view what = "value";
    std::string_view forbidden = ";";
    if (part == IniPart::key) {
        what = "key";
        forbidden = text.starts_with('[') ? ";=[" : ";=";
    } else if (part == IniPart::name) {
        what = "name";
        forbidden = "[];=,";
    }
    if (trim(text).empty()) {
        return fmt::format("the game ignores an empty {}", what);
    }
    const auto* const bad = std::ranges::find_if(text, [&](char c) {
        return c == '\n' || c == '\r' || c == '\0' || forbidden.find(c) != std::string_view::npos;
    });
    if (bad != text.end()) {
        return fmt::format("an INI file cannot hold the {} {}, because of the {}", what, in_quotes(text),
                           in_quotes({bad, 1}));
    }
    if (part != IniPart::value && text != trim(text)) {
        return fmt::format("the {} {} starts or ends with a space", what, in_quotes(text));
    }
    return {};
}

void require_value(const EditSession& session, std::size_t record, std::string_view text) {
    require_writable_part(session, record, IniPart::value, text);
}

void require_key(const EditSession& session, std::size_t record, std::string_view text) {
    require_writable_part(session, record, IniPart::key, trim(text));
}

void require_section_name(const EditSession& session, std::size_t record, std::string_view text) {
    require_writable_part(session, record, IniPart::name, text);
}

} // namespace formats::cnc
