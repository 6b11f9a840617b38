#include "games/quake/keys.hpp"

#include "base/embedded.hpp"
#include "base/text/numbers.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace formats::quake {
namespace {

struct Constant {
    std::string_view key;
    std::string_view name;
    int value;
};

struct EntityKeys {
    Source source = embedded_file("quake/keys.tsv");
    std::unordered_map<std::string_view, KeyKind> kinds;
    std::vector<Constant> constants;
};

EntityKeys read_table() {
    const std::unordered_map<std::string_view, KeyKind> kinds{{"number", KeyKind::number},
                                                              {"vector", KeyKind::vector},
                                                              {"list", KeyKind::list},
                                                              {"target", KeyKind::target},
                                                              {"name", KeyKind::name}};
    EntityKeys table;
    TableReader rows(table.source);
    rows.next_row();
    while (rows.next_row()) {
        if (const auto kind = kinds.find(rows.cell(0)); kind != kinds.end()) {
            table.kinds.emplace(rows.cell(1), kind->second);
        } else {
            table.constants.push_back({rows.cell(0), rows.cell(1), leading_integer(rows.cell(2)).value});
        }
    }
    return table;
}

const EntityKeys& key_table() {
    static const EntityKeys table = read_table();
    return table;
}

} // namespace

KeyKind key_kind(std::string_view key) {
    const auto found = key_table().kinds.find(key);
    return found == key_table().kinds.end() ? KeyKind::text : found->second;
}

float read_number(std::string_view text) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(leading_real(text).value, -largest, largest));
}

Vector read_vector(std::string_view text) {
    std::vector<std::string_view> parts = split(text, ' ');
    parts.resize(3);
    return {read_number(parts[0]), read_number(parts[1]), read_number(parts[2])};
}

std::optional<Vector> three_numbers(std::string_view text, std::string_view separators) {
    const std::vector<std::string_view> words = split_words(text, separators);
    const auto is_number = [](std::string_view word) {
        const auto number = parse_float(word);
        return number && std::isfinite(*number);
    };
    if (words.size() != 3 || !std::ranges::all_of(words, is_number)) {
        return std::nullopt;
    }
    return Vector{read_number(words[0]), read_number(words[1]), read_number(words[2])};
}

std::optional<Vector> well_formed_vector(std::string_view text) {
    const auto meant = three_numbers(text, " ");
    return meant == read_vector(text) ? meant : std::nullopt;
}

std::string vector_text(const Vector& vector) {
    return join({format_number(vector[0]), format_number(vector[1]), format_number(vector[2])}, " ");
}

std::optional<std::size_t> model_number(std::string_view model) {
    const auto number = model.starts_with('*') ? parse_integer(model.substr(1)) : std::nullopt;
    return number && *number >= 0 ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

std::optional<int> constant_value(std::string_view key, std::string_view name) {
    for (const Constant& constant : key_table().constants) {
        const std::string_view short_name = constant.name.substr(constant.name.find('_') + 1);
        if (constant.key == key &&
            (equal_any_case(name, constant.name) || equal_any_case(name, short_name))) {
            return constant.value;
        }
    }
    return std::nullopt;
}

std::string constant_name(std::string_view key, float value) {
    for (const Constant& constant : key_table().constants) {
        if (constant.key == key && static_cast<float>(constant.value) == value) {
            return std::string(constant.name);
        }
    }
    return format_number(value);
}

std::vector<std::string> constant_names(std::string_view key) {
    std::vector<std::string> names;
    for (const Constant& constant : key_table().constants) {
        if (constant.key == key) {
            names.emplace_back(constant.name);
        }
    }
    return names;
}

} // namespace formats::quake
