#include "games/quake/checks.hpp"

#include "base/report.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "games/quake/keys.hpp"
#include "games/quake/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace formats::quake {
namespace {

constexpr Check missing_classname{
    .name = "missing-classname",
    .severity = Severity::error,
    .summary = "A Quake entity has no classname.",
    .why = "The engine drops the entity as the level loads. Keys are case-sensitive, so 'ClassName' does not "
           "count. For an entity with nothing in it the finding is a warning.",
    .wrong = "--- a.ent\n{ \"classname\" \"worldspawn\" }\n{ \"origin\" \"0 0 24\" }\n",
    .right =
        "--- a.ent\n{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"light\" \"origin\" \"0 0 24\" }\n",
};

constexpr Check dangling_target{
    .name = "missing-entity-target",
    .severity = Severity::warning,
    .summary = "A Quake entity's target is no entity's targetname.",
    .why = "Firing it does nothing, a train or a monster has nowhere to go, and a teleporter stops the game. "
           "Names are compared in their exact letter case.",
    .wrong = "--- a.ent\n{ \"classname\" \"func_button\" \"target\" \"Gate\" }\n"
             "{ \"classname\" \"func_door\" \"targetname\" \"gate\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"func_button\" \"target\" \"gate\" }\n"
             "{ \"classname\" \"func_door\" \"targetname\" \"gate\" }\n",
};

constexpr Check malformed_vector{
    .name = "malformed-vector",
    .severity = Severity::warning,
    .summary = "A Quake vector is not three numbers with single spaces between them.",
    .why =
        "The engine splits a vector at every space, so a doubled space or a comma moves numbers to another "
        "axis or loses them. Too few numbers are a note where they are all 0 or the key is a spare one.",
    .wrong = "--- a.ent\n{ \"classname\" \"light\" \"origin\" \"64  32 16\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"light\" \"origin\" \"64 32 16\" }\n",
};

constexpr Check lost_quote{
    .name = "lost-quote",
    .severity = Severity::warning,
    .summary = "A key or value of a Quake entity lacks one of its quotes.",
    .why = "The file still loads, but the quote that is left becomes part of a word, and keys and values may "
           "change places from there on. Tools that pair quotes lose whole entities.",
    .wrong = "--- a.ent\n{\n\"classname\" \"item_health\"\n\"health\" 100\"\n}\n",
    .right = "--- a.ent\n{\n\"classname\" \"item_health\"\n\"health\" \"100\"\n}\n",
};

constexpr Check name_for_number{
    .name = "name-for-number",
    .severity = Severity::warning,
    .summary = "A Quake key holds the name of a constant where the engine needs a number.",
    .why = "Names such as MOVETYPE_TOSS exist only in QuakeC. The engine reads one as 0 and says nothing.",
    .wrong = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"MOVETYPE_TOSS\" }\n",
    .right = "--- a.ent\n{ \"classname\" \"info_notnull\" \"movetype\" \"6\" }\n",
};

void report_lost_quote(const CheckedEntity& entity) {
    const Document& document = entity.level.document();
    const Token* token = document.lost_quote(entity.level.entity(entity.record));
    const std::string_view bytes = document.source.bytes;
    const std::string_view word = token->in(bytes);
    Finding finding = entity.about("", "a quote is missing at " + in_quotes(entity.level.text(word)),
                                   "put each key and each value between two quotes");
    finding.place = entity.level.place(token->begin(), token->begin() + 1);
    // `"health" 100"`: one word that follows its key and ends the line.
    const bool is_plain = !token->is_quoted() && word.size() > 1 && word.find('"') == word.size() - 1 &&
                          bytes.substr(0, token->begin()).ends_with("\" ") &&
                          bytes.substr(token->end(), 1).find_first_of("\r\n") == 0;
    if (is_plain && document.type != FileType::bsp) {
        finding.fix = {{token->begin(), 0, "\""}};
    }
    entity.report.add(lost_quote, std::move(finding));
}

/// An edit in place would shift the rest of a BSP.
void offer_value(const CheckedEntity& entity, const Pair& pair, std::string_view value, Finding& finding) {
    finding.help = fmt::format("write \"{}\"", value);
    if (entity.level.document().type != FileType::bsp) {
        finding.fix = {
            {pair.value.begin(), pair.value.end() - pair.value.begin(), fmt::format("\"{}\"", value)}};
    }
}

/// Mappers write "0" for no angles, and mods reuse spare vectors such as `pos1` for two numbers.
bool is_short_on_purpose(std::string_view key, std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ' ');
    const auto is_number = [](std::string_view part) { return parse_real(part).has_value(); };
    return parts.size() < 3 && std::ranges::all_of(parts, is_number) &&
           (read_vector(text) == Vector{} || has_word("dest dest1 dest2 pos1 pos2", key));
}

void check_vector(const CheckedEntity& entity, const Pair& pair, std::string_view key,
                  std::string_view text) {
    // A save spells out the NaN of a running game, and an empty value is read as no value.
    if (well_formed_vector(text) || trim(text).empty() ||
        (entity.level.is_save() && text.find("nan") != text.npos)) {
        return;
    }
    Finding finding =
        entity.about(key,
                     fmt::format("{} is {}, which the engine reads as {}", key,
                                 in_quotes(entity.level.text(text)), vector_text(read_vector(text))),
                     "write three numbers with one space between each two");
    if (three_numbers(text, " \t") || (three_numbers(text, " \t,") && std::ranges::count(text, ',') == 2)) {
        const std::vector<std::string_view> words = split_words(text, " \t,");
        offer_value(entity, pair, join({words.begin(), words.end()}, " "), finding);
    }
    entity.report.add(malformed_vector, std::move(finding),
                      is_short_on_purpose(key, text) ? std::optional(Severity::note) : std::nullopt);
}

void check_number(const CheckedEntity& entity, const Pair& pair, std::string_view key,
                  std::string_view text) {
    const bool is_word = !text.empty() && is_letter(text.front());
    const bool looks_like_constant = text.find('_') != text.npos && text == to_upper(text);
    if (!is_word || (!looks_like_constant && constant_names(key).empty())) {
        return;
    }
    Finding finding = entity.about(
        key, fmt::format("{} is {}, which the engine reads as 0", key, in_quotes(entity.level.text(text))),
        "write the number that the name stands for");
    if (const auto number = constant_value(key, text)) {
        offer_value(entity, pair, std::to_string(*number), finding);
    }
    entity.report.add(name_for_number, std::move(finding));
}

void check_targets(const CheckedLevel& checked) {
    const Level& level = checked.level;
    // In a save the entities that were killed or picked up are gone.
    if (level.is_save()) {
        return;
    }
    const ReferenceIndex index = index_level(level);
    NearNames names;
    for (const Symbol& symbol : index.symbols()) {
        if (!symbol.definitions.empty()) {
            names.add(symbol.name);
        }
    }
    for (const Reference& reference : index.references()) {
        const Site& site = reference.site;
        const Symbol& target = index.symbols()[reference.to];
        const auto entity =
            std::ranges::lower_bound(checked.entities, site.owner, {}, &CheckedEntity::record);
        if (!target.definitions.empty() || entity == checked.entities.end() || entity->record != site.owner) {
            continue;
        }
        // Generated names such as t12 are all near one another, so they are offered only a change of case.
        const auto near = names.nearest(target.name, is_digit(target.name.back()) ? 0 : 2);
        entity->report.add_once(
            dangling_target, fmt::format("{}\n{}", level.document().source.path, target.name),
            entity->about(site.field,
                          fmt::format("{} is {}, but no entity has that targetname", site.field,
                                      in_quotes(level.text(target.name))),
                          near ? fmt::format("did you mean {}?", in_quotes(level.text(*near)))
                               : "give the entity that is meant this targetname, or remove the key"));
    }
}

void check_keys(const CheckedEntity& entity) {
    const Document& document = entity.level.document();
    const Entity& block = entity.level.entity(entity.record);
    const std::vector<const Pair*> pairs = document.effective_pairs(block);
    // Game code leaves its own helpers without a class.
    if (entity.value("classname").empty() && !entity.level.is_save()) {
        const bool is_empty = pairs.empty() && block.brushes.begin == block.brushes.end;
        entity.report.add(missing_classname,
                          entity.about("classname", "the entity has no classname, so the engine drops it",
                                       "add the key \"classname\", in lower case"),
                          is_empty ? std::optional(Severity::warning) : std::nullopt);
    }
    for (const Pair* pair : pairs) {
        const std::string_view key = document.key(*pair);
        const KeyKind kind = key_kind(key);
        if (kind == KeyKind::vector) {
            check_vector(entity, *pair, key, document.value(*pair));
        } else if (kind == KeyKind::number) {
            check_number(entity, *pair, key, trim(document.value(*pair)));
        }
    }
}

void check_quotes(const CheckedLevel& checked) {
    std::ranges::for_each(checked.with_lost_quote, report_lost_quote);
}

void check_pairs(const CheckedLevel& checked) {
    std::ranges::for_each(checked.entities, check_keys);
}

const CheckGroup<const CheckedLevel> quote_checks{{&lost_quote}, check_quotes};
const CheckGroup<const CheckedLevel> pair_checks{{&missing_classname, &malformed_vector, &name_for_number},
                                                 check_pairs};
const CheckGroup<const CheckedLevel> target_checks{{&dangling_target}, check_targets};
constexpr std::array level_groups{&quote_checks, &pair_checks, &target_checks, &physics_checks};

} // namespace

const Pair* CheckedEntity::find(std::string_view key) const {
    return level.document().find(level.entity(record), key);
}

Finding CheckedEntity::about(std::string_view key, std::string message, std::string help) const {
    const Record& subject = level.records()[record];
    const Pair* pair = find(key);
    return {.place = pair == nullptr ? subject.place : level.place(pair->value.begin(), pair->value.end()),
            .message = std::move(message),
            .help = std::move(help),
            .record = subject.key,
            .field = std::string(key)};
}

std::vector<const Check*> entity_checks() {
    return checks_of(level_groups);
}

void check_entities(const Job& job, const Input& input, Report& report) {
    const Level level(job, input);
    CheckedLevel checked{level, job.settings.engine};
    for (std::size_t record = 0; record < level.records().size(); ++record) {
        if (level.slot(record) != no_record) {
            const bool is_sound = level.document().lost_quote(level.entity(record)) == nullptr;
            (is_sound ? checked.entities : checked.with_lost_quote).push_back({level, record, report});
        }
    }
    run_check_groups(level_groups, checked, job.settings);
}

} // namespace formats::quake
