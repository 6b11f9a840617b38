#include "games/quake/entity_view.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "games/quake/brushes.hpp"
#include "games/quake/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats::quake {
namespace {

std::vector<std::string> sorted_brushes(const Value& value) {
    std::vector<std::string> brushes = texts_in(value);
    std::ranges::sort(brushes);
    return brushes;
}

std::string describe_brush_change(const Value& before, const Value& after) {
    const std::vector<std::string> olds = sorted_brushes(before);
    const std::vector<std::string> news = sorted_brushes(after);
    std::vector<std::string> kept;
    std::ranges::set_intersection(olds, news, std::back_inserter(kept));
    if (kept.size() == olds.size() && kept.size() == news.size()) {
        return "in another order";
    }
    const std::string count = counted(news.size() - kept.size(), "brush", "brushes");
    return olds.size() == news.size() ? count + " changed"
                                      : fmt::format("{} added, {} removed", count, olds.size() - kept.size());
}

/// The spelling is an entity of just these brushes, from which a merge takes them as they are written.
Field brushes_of(const Level& level, std::size_t record) {
    Value::List plain;
    std::string written = "{\n";
    for (const std::string_view brush : level.document().brushes_of(level.entity(record))) {
        plain.push_back({plain_brush(brush)});
        written.append(brush).push_back('\n');
    }
    return {std::string(brushes_field), {std::move(plain)}, written + "}", level.records()[record].place};
}

std::string compiled_lumps(const Source& bsp) {
    const std::array<Lump, lump_count> lumps = read_lumps(bsp);
    std::string bytes;
    for (const Lump& lump : std::span(lumps).subspan(1)) {
        bytes += bsp.bytes.substr(lump.offset, lump.length);
    }
    return bytes;
}

} // namespace

std::vector<std::string> texts_in(const Value& list) {
    std::vector<std::string> texts;
    if (const auto* items = list.as<Value::List>()) {
        std::ranges::transform(*items, std::back_inserter(texts),
                               [](const Value& item) { return to_string(item); });
    }
    return texts;
}

Value typed_value(std::string_view key, const std::string& text) {
    const KeyKind kind = key_kind(key);
    if (kind == KeyKind::list) {
        Value::List items;
        for (const std::string_view item : split_words(text, ";")) {
            items.push_back({std::string(item)});
        }
        return {std::move(items)};
    }
    if (const auto vector = kind == KeyKind::vector ? well_formed_vector(text) : std::nullopt) {
        return number_list(*vector);
    }
    const auto number = kind == KeyKind::number ? parse_real(trim(text)) : std::nullopt;
    return number && std::isfinite(*number) ? Value{*number} : Value{text};
}

std::vector<Field> EntityView::fields(std::size_t record) const {
    const Document& document = level_.document();
    const Entity& entity = level_.entity(record);
    std::vector<Field> fields;
    for (const Pair* pair : document.effective_pairs(entity)) {
        const std::string text = level_.text(document.value(*pair));
        fields.push_back({level_.text(document.key(*pair)), typed_value(document.key(*pair), text), text,
                          level_.place(pair->key.begin(), pair->value.end())});
    }
    const Place& place = records()[record].place;
    if (entity.brushes.begin != entity.brushes.end) {
        fields.push_back(brushes_of(level_, record));
    } else if (document.type == FileType::bsp && record == 0) {
        fields.push_back({std::string(compiled_field), {compiled_lumps(document.source)}, "", place});
    } else if (level_.slot(record) == no_record) {
        const std::string header(document.source.bytes.substr(0, document.body.begin));
        fields.push_back({std::string(header_field), {header}, "", place});
    }
    return fields;
}

bool EntityView::is_stored_alike(std::size_t record, const RecordView& other,
                                 std::size_t other_record) const {
    // Empty for a BSP's world and a save's globals, which have a field from outside their braces.
    const auto text_of = [](const Level& level, std::size_t at) {
        const bool has_more =
            level.slot(at) == no_record || (level.document().type == FileType::bsp && at == 0);
        return has_more ? std::string_view() : level.entity(at).text.in(level.document().source.bytes);
    };
    const auto* theirs = dynamic_cast<const EntityView*>(&other);
    const std::string_view text = text_of(level_, record);
    return theirs != nullptr && !text.empty() && text == text_of(theirs->level_, other_record) &&
           (level_.code_page() == theirs->level_.code_page() || is_ascii(text));
}

Arrangements EntityView::arrangements() const {
    // The engine takes the first entity for the world, whatever its class.
    const auto world = std::ranges::find(records(), "worldspawn", kind_of);
    if (world == records().begin() || world == records().end()) {
        return {};
    }
    return {{{world->key, "order"}, {Arrangement::Kind::fault, {"is not the first entity"}}}};
}

std::optional<FieldType> EntityView::field_type(std::size_t /*record*/, std::string_view field) const {
    using Kind = FieldType::Kind;
    if (field == brushes_field) {
        return FieldType{.kind = Kind::opaque, .is_list = true, .describe_change = describe_brush_change};
    }
    if (field == compiled_field || field == header_field) {
        return FieldType{.kind = Kind::opaque};
    }
    if (key_kind(field) == KeyKind::list) {
        return FieldType{.is_list = true, .merges_by_item = true};
    }
    if (key_kind(field) == KeyKind::vector) {
        return FieldType{.kind = Kind::real, .is_list = true, .count = 3};
    }
    return FieldType{.kind = key_kind(field) == KeyKind::number ? Kind::real : Kind::text};
}

} // namespace formats::quake
