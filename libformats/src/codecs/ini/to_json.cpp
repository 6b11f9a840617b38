#include "codecs/ini/json.hpp"

#include "base/text/numbers.hpp"
#include "codecs/ini/line.hpp"
#include "codecs/ini/style.hpp"

#include <algorithm>
#include <unordered_map>

namespace formats::ini {
namespace {

using Layout = JsonWriter::Layout;

struct WrittenLine {
    std::string_view text; // without the line end
    std::string_view end;
    Line parts;

    [[nodiscard]] std::string_view before(std::string_view part) const {
        return between(text.substr(0, 0), part);
    }
    [[nodiscard]] std::string_view after(std::string_view part) const {
        return between(part, text.substr(text.size()));
    }
};

using Lines = std::span<const WrittenLine>;

struct FieldLine {
    const WrittenLine* line = nullptr;
    std::string name;
    bool is_shadowed = false; // another line of the block gives the key its value
};

std::string_view line_end_name(std::string_view end) {
    return end == "\n" ? "lf" : "crlf";
}

std::vector<WrittenLine> split_lines(const Document& document, const Style& style) {
    std::vector<WrittenLine> lines;
    for (std::string_view rest = document.body(); !rest.empty();) {
        std::string_view text = take_line(rest);
        std::string_view end = style.line_end;
        if (!between(text, rest).empty()) {
            text.remove_suffix(text.ends_with('\r') ? 1 : 0);
            end = between(text, rest);
        }
        lines.push_back({.text = text, .end = end, .parts = split_line(text)});
    }
    return lines;
}

std::size_t next_header(Lines lines, std::size_t from) {
    while (from < lines.size() && lines[from].parts.kind != LineKind::header) {
        ++from;
    }
    return from;
}

// A block's last blank lines, and the comments below them, introduce the next section.
std::size_t count_own_lines(Lines block) {
    std::size_t end = block.size();
    while (end > 0 && block[end - 1].parts.kind == LineKind::comment) {
        --end;
    }
    if (end == 0 || block[end - 1].parts.kind != LineKind::blank) {
        return block.size();
    }
    while (end > 0 && block[end - 1].parts.kind == LineKind::blank) {
        --end;
    }
    return end;
}

std::vector<FieldLine> name_fields(Lines block, CodePage page) {
    std::vector<FieldLine> fields;
    fields.reserve(block.size()); // `winners` views the names
    std::unordered_map<std::string_view, FieldLine*> winners;
    std::size_t appends = 0;
    for (const WrittenLine& line : block) {
        if (line.parts.kind != LineKind::assignment) {
            continue;
        }
        FieldLine& field = fields.emplace_back(FieldLine{&line, decode(line.parts.name, page), false});
        if (field.name == append_key && ++appends > 1) {
            field.name = fmt::format("{}{}", append_field_prefix, appends);
        }
        const auto [winner, is_new] = winners.try_emplace(field.name, &field);
        if (is_new) {
            continue;
        }
        if (line.parts.value.empty() && !winner->second->line->parts.value.empty()) {
            field.is_shadowed = true;
        } else {
            winner->second->is_shadowed = true;
            winner->second = &field;
        }
    }
    return fields;
}

class Exporter {
public:
    Exporter(JsonWriter& json, CodePage page, const Style& style, ListTest is_list)
        : json_(json), page_(page), style_(style), is_list_(is_list) {}

    void write_lines(std::string_view key, Lines lines) {
        json_.key(key).begin_array();
        for (const WrittenLine& line : lines) {
            write_verbatim(line);
        }
        json_.end_array();
    }

    void write_section(Lines above, const WrittenLine& header, Lines block, bool is_first) {
        json_.begin_object();
        json_.key("name").string(decode(header.parts.name, page_));
        const std::vector<FieldLine> fields = name_fields(block, page_);
        json_.key("fields").begin_object();
        for (const FieldLine& field : fields) {
            if (!field.is_shadowed) {
                json_.key(field.name).string(decode(field.line->parts.value, page_));
            }
        }
        json_.end_object();
        if (!is_first && !is_usual_gap(above)) {
            write_lines("above", above);
        }
        write_header(header);
        const auto is_plain = [this](const FieldLine& field) { return is_plain_field(field); };
        if (fields.size() != block.size() || !std::all_of(fields.begin(), fields.end(), is_plain)) {
            write_layout(block, fields);
        } else if (needs_order(header.parts.name, fields)) {
            json_.key("order").begin_array(Layout::line);
            for (const FieldLine& field : fields) {
                json_.string(field.name);
            }
            json_.end_array();
        }
        json_.end_object();
    }

private:
    /// Whether it is a list whose order could not be told from its keys once they were sorted.
    [[nodiscard]] bool needs_order(std::string_view section, const std::vector<FieldLine>& fields) const {
        const auto is_item = [](const FieldLine& field) {
            return field.name == append_key || parse_integer(field.name).has_value();
        };
        return !std::ranges::is_sorted(fields, counts_before, &FieldLine::name) &&
               (is_list_(section) || std::ranges::any_of(fields, is_item));
    }

    [[nodiscard]] bool is_stored_as_usual(const WrittenLine& line) const {
        return line.end == style_.line_end;
    }

    [[nodiscard]] bool is_usual_gap(Lines lines) const {
        const auto is_empty = [this](const auto& line) {
            return line.text.empty() && is_stored_as_usual(line);
        };
        return lines.size() == style_.section_gap && std::all_of(lines.begin(), lines.end(), is_empty);
    }

    [[nodiscard]] bool is_plain_field(const FieldLine& field) const {
        const WrittenLine& line = *field.line;
        return !field.is_shadowed && is_stored_as_usual(line) &&
               line.before(line.parts.name) == style_.indent &&
               between(line.parts.name, line.parts.value) == style_.equals &&
               line.after(line.parts.value).empty();
    }

    void write_unless(std::string_view usual, std::string_view key, std::string_view bytes) {
        if (bytes != usual) {
            json_.key(key).string(decode(bytes, page_));
        }
    }

    void end_line_object(const WrittenLine& line) {
        if (line.end != style_.line_end) {
            json_.key("line_end").string(line_end_name(line.end));
        }
        json_.end_object();
    }

    void write_verbatim(const WrittenLine& line) {
        if (is_stored_as_usual(line)) {
            json_.string(decode(line.text, page_));
        } else {
            json_.begin_object(Layout::line).key("text").string(decode(line.text, page_));
            end_line_object(line);
        }
    }

    void write_header(const WrittenLine& line) {
        const std::string_view bracketed(line.parts.name.data() - 1, line.parts.name.size() + 2);
        if (bracketed.size() == line.text.size() && is_stored_as_usual(line)) {
            return;
        }
        json_.key("header").begin_object(Layout::line);
        write_unless("", "indent", line.before(bracketed));
        write_unless("", "after", line.after(bracketed));
        end_line_object(line);
    }

    void write_field_line(const FieldLine& field) {
        const WrittenLine& line = *field.line;
        json_.begin_object(Layout::line).key("key").string(field.name);
        if (field.is_shadowed) {
            json_.key("duplicate").string(decode(line.parts.value, page_));
        }
        write_unless(style_.indent, "indent", line.before(line.parts.name));
        write_unless(style_.equals, "equals", between(line.parts.name, line.parts.value));
        write_unless("", "after", line.after(line.parts.value));
        end_line_object(line);
    }

    void write_layout(Lines block, const std::vector<FieldLine>& fields) {
        json_.key("layout").begin_array();
        auto field = fields.begin();
        for (const WrittenLine& line : block) {
            if (line.parts.kind == LineKind::assignment) {
                write_field_line(*field++);
            } else {
                write_verbatim(line);
            }
        }
        json_.end_array();
    }

    JsonWriter& json_;
    CodePage page_;
    Style style_;
    ListTest is_list_;
};

void write_file_style(const Document& document, CodePage page, const Style& style, JsonWriter& json) {
    json.key("codepage");
    if (document.storage() == Storage::bytes) {
        json.string(to_string(page));
    } else {
        const bool is_little = document.storage() == Storage::utf16_little_endian;
        json.string(is_little ? utf16_little_endian_name : utf16_big_endian_name);
    }
    json.key("line_end").string(line_end_name(style.line_end));
    if (document.has_utf8_bom()) {
        json.key("bom").boolean(true);
    }
    if (!document.body().empty() && !document.body().ends_with('\n')) {
        json.key("final_line_end").boolean(false);
    }
    const Style usual;
    if (style.indent != usual.indent) {
        json.key("indent").string(style.indent);
    }
    if (style.equals != usual.equals) {
        json.key("equals").string(style.equals);
    }
    if (style.section_gap != usual.section_gap) {
        json.key("section_gap").integer(static_cast<std::int64_t>(style.section_gap));
    }
}

} // namespace

void to_json(const Document& document, CodePage page, ListTest is_list, JsonWriter& json) {
    const Style style = detect_style(document);
    write_file_style(document, page, style, json);

    const std::vector<WrittenLine> all_lines = split_lines(document, style);
    const Lines lines = all_lines;
    Exporter exporter(json, page, style, is_list);
    const std::size_t first_header = next_header(lines, 0);
    if (first_header > 0) {
        exporter.write_lines("preamble", lines.first(first_header));
    }
    json.key("sections").begin_array();
    Lines above;
    for (std::size_t header = first_header; header < lines.size();) {
        const std::size_t next = next_header(lines, header + 1);
        const Lines block = lines.subspan(header + 1, next - header - 1);
        const std::size_t own = next == lines.size() ? block.size() : count_own_lines(block);
        exporter.write_section(above, lines[header], block.first(own), header == first_header);
        above = block.subspan(own);
        header = next;
    }
    json.end_array();
}

} // namespace formats::ini
