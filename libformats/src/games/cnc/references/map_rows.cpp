#include "games/cnc/references/map_rows.hpp"

#include "base/embedded.hpp"
#include "base/text/numbers.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "codecs/ini/values.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

struct RowRule {
    std::string_view found_by;
    std::string_view name;
    std::size_t item = 0;
    Kind kind = Kind::abstract;
    std::unordered_set<std::string_view> sections{}; ///< Those that it applies to in one file.
};

void find_sections(const ini::Document& document, RowRule& rule) {
    if (rule.found_by == "section" || rule.found_by == "event") {
        rule.sections.insert(rule.found_by == "event" ? "Events" : rule.name);
        return;
    }
    const bool is_by_key = rule.found_by == "has key";
    for (const ini::Block& block : document.blocks()) {
        if (!is_by_key && document.text(block.name) != rule.name) {
            continue;
        }
        for (const ini::Entry& entry : document.entries(block)) {
            if (!is_by_key || document.text(entry.key) == rule.name) {
                rule.sections.insert(document.text(is_by_key ? block.name : entry.value));
            }
        }
    }
}

void add_names(const ini::Document& document, const ini::Entry& entry, const RowRule& rule,
               std::vector<NameInRow>& found) {
    const std::vector<std::string_view> items = split(document.text(entry.value), ',');
    const auto add = [&](std::size_t item) {
        const std::string_view name = item < items.size() ? trim(items[item]) : "";
        // Negative numbers stand for walls and defences among base nodes, and for no upgrade.
        if (!name.empty() && !ini::is_none(name) && !name.starts_with('-')) {
            found.push_back({&entry, name, rule.kind});
        }
    };
    if (rule.found_by == "event") {
        for (std::size_t item = 1; item + 1 < items.size(); ++item) {
            if (items[item] == rule.name && items[item + 1] == "2" && item + rule.item < items.size() &&
                !parse_integer(items[item + rule.item])) {
                add(item + rule.item);
            }
        }
    } else if (rule.found_by == "section" || parse_integer(document.text(entry.key))) {
        add(rule.item);
    }
}

} // namespace

bool is_for_engine(std::string_view engines, Engine engine) {
    return std::ranges::any_of(split_words(engines), [&](std::string_view name) {
        const auto base = parse_engine(name);
        return base && extends(engine, *base);
    });
}

std::vector<NameInRow> names_in_rows(const ini::Document& document, Engine engine) {
    std::vector<RowRule> rules;
    for (TableReader row(embedded_file("cnc/map-rows.tsv")); row.next_row();) {
        if (is_for_engine(row.cell(0), engine)) {
            rules.push_back({row.cell(1), row.cell(2),
                             static_cast<std::size_t>(parse_integer(row.cell(3)).value()),
                             parse_kind(row.cell(4)).value()});
            find_sections(document, rules.back());
        }
    }
    std::vector<NameInRow> found;
    for (const ini::Block& block : document.blocks()) {
        for (const RowRule& rule : rules) {
            if (!rule.sections.contains(document.text(block.name))) {
                continue;
            }
            for (const ini::Entry& entry : document.entries(block)) {
                add_names(document, entry, rule, found);
            }
        }
    }
    std::ranges::sort(found, {}, [](const NameInRow& each) { return each.name.data(); });
    return found;
}

} // namespace formats::cnc
