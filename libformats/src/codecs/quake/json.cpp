#include "codecs/quake/json.hpp"

#include "base/io/bytes.hpp"
#include "base/json/reader.hpp"
#include "base/json/writer.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/quake/bsp.hpp"
#include "codecs/quake/draft.hpp"

#include <algorithm>

namespace formats::quake {
namespace {

/// What stands for a brush in a `layout`.
constexpr std::string_view brush_mark = "{ }";

struct HeaderPart {
    std::string_view name;
    std::size_t line_count;
};

/// Only the rerelease's saves have `game`.
constexpr std::array<HeaderPart, 8> header_parts{{{"save_version", 1},
                                                  {"game", 1},
                                                  {"comment", 1},
                                                  {"spawn_parameters", spawn_parameter_count},
                                                  {"skill", 1},
                                                  {"map", 1},
                                                  {"time", 1},
                                                  {"light_styles", light_style_count}}};

/// How a file is written where its JSON does not say otherwise.
struct Style {
    FileType type;
    CodePage page;
    std::string line_end;

    [[nodiscard]] std::string trailer() const { return type == FileType::bsp ? line_end + '\0' : line_end; }
};

class Exporter {
public:
    Exporter(const Document& document, CodePage page, JsonWriter& json)
        : document_(document), bytes_(document.source.bytes),
          style_{document.type, page, std::string(document.line_end())}, json_(json),
          done_(document.body.begin) {}

    void write() {
        json_.key("codepage").string(to_string(style_.page));
        write_unless("line_end", style_.line_end, "\n");
        if (document_.globals) {
            write_header();
            json_.key("globals");
            write_entity(*document_.globals);
        }
        json_.key("entities").begin_array();
        for (const Entity& entity : document_.entities) {
            write_entity(entity);
        }
        json_.end_array();
        write_unless("trailer", Range{done_, document_.body.end}.in(bytes_), style_.trailer());
        if (document_.type == FileType::bsp) {
            const Range lump = document_.body;
            json_.key("compiled").base64(replace_ranges(bytes_, {{lump.begin, lump.end - lump.begin, ""}}));
        }
    }

private:
    void write_unless(std::string_view key, std::string_view text, std::string_view usual) {
        if (text != usual) {
            json_.key(key).string(decode(text, style_.page));
        }
    }

    void write_line(std::string_view line) {
        line.remove_suffix(style_.line_end == "\r\n" && line.ends_with('\r') ? 1 : 0);
        json_.string(decode(line, style_.page));
    }

    void write_header() {
        auto line = document_.header.begin();
        json_.key("header").begin_object();
        for (const HeaderPart& part : header_parts) {
            if (part.line_count > 1) {
                json_.key(part.name).begin_array(JsonWriter::Layout::line);
                for (std::size_t i = 0; i < part.line_count; ++i) {
                    write_line(*line++);
                }
                json_.end_array();
            } else if (part.name != "game" || trim(document_.header.front()) == "6") {
                json_.key(part.name);
                write_line(*line++);
            }
        }
        json_.end_object();
    }

    /// The entity's text with a mark for each brush.
    [[nodiscard]] std::string layout(const Entity& entity) const {
        std::vector<Replacement> marks;
        for (std::size_t i = entity.brushes.begin; i < entity.brushes.end; ++i) {
            const Range& brush = document_.brushes[i];
            marks.push_back(
                {brush.begin - entity.text.begin, brush.end - brush.begin, std::string(brush_mark)});
        }
        return replace_ranges(entity.text.in(bytes_), std::move(marks));
    }

    void write_entity(const Entity& entity) {
        json_.begin_object();
        write_unless("before", Range{done_, entity.text.begin}.in(bytes_),
                     done_ == document_.body.begin ? "" : style_.line_end);
        std::string regular = "{" + style_.line_end;
        json_.key("fields").begin_object();
        for (const Pair* pair : document_.effective_pairs(entity)) {
            const std::string_view key = document_.key(*pair);
            json_.key(decode(key, style_.page)).string(decode(document_.value(*pair), style_.page));
            regular += pair_text(key, document_.value(*pair)) + style_.line_end;
        }
        json_.end_object();
        if (const std::vector<std::string_view> brushes = document_.brushes_of(entity); !brushes.empty()) {
            json_.key("brushes").begin_array();
            for (const std::string_view brush : brushes) {
                json_.begin_array();
                for (const std::string_view line : split(brush, '\n')) {
                    write_line(line);
                }
                json_.end_array();
                regular.append(brush_mark).append(style_.line_end);
            }
            json_.end_array();
        }
        write_unless("layout", layout(entity), regular + "}");
        json_.end_object();
        done_ = entity.text.end;
    }

    const Document& document_;
    std::string_view bytes_;
    Style style_;
    JsonWriter& json_;
    std::uint32_t done_;
};

std::string text_or(const JsonValue& object, std::string_view key, const Style& style, std::string usual) {
    const auto text = object.find(key);
    return text ? text->encoded(style.page) : std::move(usual);
}

/// Scripts write numbers and vectors as such.
std::string read_value(const JsonValue& value, const Style& style) {
    if (value.is(JsonValue::Type::array)) {
        std::vector<std::string> numbers;
        for (const JsonValue& item : value.items()) {
            numbers.push_back(format_number(item.number()));
        }
        return join(numbers, " ");
    }
    return value.is(JsonValue::Type::number) ? format_number(value.number()) : value.encoded(style.page);
}

std::string read_lines(const std::vector<JsonValue>& items, const Style& style) {
    std::vector<std::string> lines;
    lines.reserve(items.size());
    for (const JsonValue& line : items) {
        lines.push_back(read_value(line, style));
    }
    return join(lines, style.line_end);
}

std::string read_header(const JsonValue& header, const Style& style) {
    header.allow_only(
        {"save_version", "game", "comment", "spawn_parameters", "skill", "map", "time", "light_styles"});
    std::string text;
    for (const HeaderPart& part : header_parts) {
        if (part.name != "game" || header.find("game")) {
            const JsonValue value = header.at(part.name);
            text += part.line_count > 1 ? read_lines(value.items(part.line_count), style)
                                        : read_value(value, style);
            text += style.line_end;
        }
    }
    return text;
}

/// The fields and brushes win over the layout.
std::string read_entity(const JsonValue& entity, const Style& style) {
    entity.allow_only({"before", "fields", "brushes", "layout"});
    std::vector<std::string> keys;
    std::vector<std::string> values;
    std::string regular = "{" + style.line_end;
    for (const JsonMember& field : entity.at("fields").members()) {
        const Encoded key = encode(field.key, style.page);
        if (!key.problem.empty()) {
            field.value.fail(key.problem);
        }
        keys.push_back(key.bytes);
        values.push_back(read_value(field.value, style));
        if (is_writable(keys.back(), values.back(), style.type)) {
            regular += pair_text(keys.back(), values.back()) + style.line_end;
        }
    }
    std::vector<std::string> brushes;
    if (const auto list = entity.find("brushes")) {
        for (const JsonValue& brush : list->items()) {
            brushes.push_back(read_lines(brush.items(), style));
        }
    }
    std::string layout = text_or(entity, "layout", style, regular + "}");
    try {
        DocumentDraft draft(std::move(layout), style.type, style.line_end);
        for (const std::string& key : draft.keys()) {
            if (std::ranges::find(keys, key) == keys.end()) {
                draft.unset(key);
            }
        }
        for (std::size_t i = 0; i < keys.size(); ++i) {
            draft.set(keys[i], values[i]);
        }
        draft.set_brushes(brushes);
        return std::string(draft.text());
    } catch (const Error& error) {
        entity.fail(error.message());
    }
}

/// `compiled` is the file with its entity lump cut out.
std::string restore_bsp(std::string compiled, std::string_view lump) {
    const Lump old = compiled.size() < bsp_header_size ? Lump{} : load<Lump>(compiled, 4);
    if (old.offset > compiled.size() || old.length > max_document_size) {
        throw Error("expected a BSP without its entity lump, found a damaged header");
    }
    compiled.insert(old.offset, old.length, '\0');
    return with_entity_lump(make_source("", std::move(compiled)), lump);
}

Style read_style(const JsonValue& root, FileType type) {
    Style style{type, CodePage::cp1252, "\n"};
    if (const auto name = root.find("codepage")) {
        const auto page = parse_code_page(name->string());
        if (!page) {
            name->expected("a code page such as 1252 or utf-8");
        }
        style.page = *page;
    }
    style.line_end = text_or(root, "line_end", style, style.line_end);
    if (style.line_end != "\n" && style.line_end != "\r\n") {
        root.at("line_end").expected("LF or CRLF");
    }
    return style;
}

} // namespace

void write_json(const Document& document, CodePage page, JsonWriter& json) {
    Exporter(document, page, json).write();
}

std::string read_json(const JsonValue& root, FileType type) {
    const bool is_save = type == FileType::save;
    root.allow_only({"version", "format", "codepage", "line_end", "entities", "trailer",
                     is_save ? "header" : "entities", is_save ? "globals" : "entities",
                     type == FileType::bsp ? "compiled" : "entities"});
    const Style style = read_style(root, type);
    std::vector<JsonValue> blocks = root.at("entities").items();
    const std::size_t entity_count = blocks.size();
    if (is_save) {
        blocks.insert(blocks.begin(), root.at("globals"));
    }
    std::string body;
    for (const JsonValue& block : blocks) {
        body += text_or(block, "before", style, body.empty() ? "" : style.line_end);
        body += read_entity(block, style);
    }
    body += text_or(root, "trailer", style, style.trailer());
    std::string rest = type == FileType::bsp ? root.at("compiled").base64()
                       : is_save             ? read_header(root.at("header"), style)
                                             : "";
    try {
        const Source file =
            make_source("", type == FileType::bsp ? restore_bsp(std::move(rest), body) : rest + body);
        if (read_document(file, type).entities.size() != entity_count) {
            throw Error("expected only comments and blanks in 'before' and 'trailer', found entities");
        }
        return std::string(file.bytes);
    } catch (const Error& error) {
        root.fail("the file would not load: " + error.message());
    }
}

} // namespace formats::quake
