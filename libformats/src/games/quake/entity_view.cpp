#include "games/quake/entity_view.hpp"

#include "base/text.hpp"
#include "games/quake/brushes.hpp"
#include "games/quake/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace formats::quake {
namespace {

std::string describe_brush_change(const Value& before, const Value& after) {
    const std::string old_text = to_string(before);
    const std::string new_text = to_string(after);
    std::vector<std::string_view> olds = split_words(old_text, "\n");
    std::vector<std::string_view> news = split_words(new_text, "\n");
    std::ranges::sort(olds);
    std::ranges::sort(news);
    std::vector<std::string_view> kept;
    std::ranges::set_intersection(olds, news, std::back_inserter(kept));
    if (kept.size() == olds.size() && kept.size() == news.size()) {
        return "in another order";
    }
    return fmt::format("{} added, {} removed", counted(news.size() - kept.size(), "brush", "brushes"),
                       olds.size() - kept.size());
}

/// The spelling is an entity of just these brushes, from which a merge takes them as they are written.
Field brushes_of(const Level& level, std::size_t record) {
    std::string plain;
    std::string written = "{\n";
    for (const std::string_view brush : level.document().brushes_of(level.entity(record))) {
        plain += plain_brush(brush) + "\n";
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

Value typed_value(std::string_view key, const std::string& text) {
    const KeyKind kind = key_kind(key);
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

std::optional<FieldType> EntityView::field_type(std::size_t /*record*/, std::string_view field) const {
    using Kind = FieldType::Kind;
    if (field == brushes_field) {
        return FieldType{.kind = Kind::opaque, .describe_change = describe_brush_change};
    }
    if (field == compiled_field || field == header_field) {
        return FieldType{.kind = Kind::opaque};
    }
    if (key_kind(field) == KeyKind::vector) {
        return FieldType{.kind = Kind::real, .is_list = true, .count = 3};
    }
    return FieldType{.kind = key_kind(field) == KeyKind::number ? Kind::real : Kind::text};
}

} // namespace formats::quake
