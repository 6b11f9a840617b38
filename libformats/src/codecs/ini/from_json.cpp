#include "codecs/ini/json.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "codecs/ini/line.hpp"
#include "codecs/ini/style.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace formats::ini {
namespace {

using Type = JsonValue::Type;

// How one line is written.
struct Shape {
    std::string_view indent;
    std::string_view equals;
    std::string after;
    std::string_view end;
    CodePage page = CodePage::utf8;
};

struct Fields {
    std::vector<JsonMember> members;
    std::unordered_map<std::string_view, std::size_t> positions;
    std::vector<bool> is_laid_out;
    bool is_order_lost = false;
};

std::string_view read_line_end(const JsonValue& value) {
    if (value.string() != "lf" && value.string() != "crlf") {
        value.expected(R"("lf" or "crlf")");
    }
    return value.string() == "lf" ? "\n" : "\r\n";
}

CodePage read_code_page(const JsonValue& value) {
    const auto page = parse_code_page(value.string());
    if (!page) {
        value.fail(
            unknown_name("code page", value.string(), {code_page_names.begin(), code_page_names.end()}));
    }
    return *page;
}

// Blanks around the sign, which may be empty.
std::string_view read_spacing(const JsonValue& value, std::string_view sign) {
    if (trim(value.string()) != sign || value.string().find('\n') != std::string_view::npos) {
        value.expected(sign.empty() ? "only spaces or tabs" : "'=' with only spaces or tabs around it");
    }
    return value.string();
}

std::string read_line_text(const JsonValue& value, CodePage page) {
    std::string bytes = value.encoded(page);
    if (bytes.find('\n') != std::string::npos) {
        value.expected("text with no line break");
    }
    return bytes;
}

// `base` with whatever the object says otherwise.
Shape read_shape(const JsonValue& object, Shape base) {
    if (const auto value = object.find("line_end")) {
        base.end = read_line_end(*value);
    }
    if (const auto value = object.find("indent")) {
        base.indent = read_spacing(*value, "");
    }
    if (const auto value = object.find("equals")) {
        base.equals = read_spacing(*value, "=");
    }
    if (const auto value = object.find("after")) {
        base.after = read_line_text(*value, base.page);
    }
    return base;
}

Shape read_line_shape(const JsonValue& object, Shape base) {
    if (const auto encoding = object.find("codepage")) {
        base.page = read_code_page(*encoding);
    }
    return read_shape(object, std::move(base));
}

std::string read_key(const JsonMember& field, CodePage page) {
    Encoded key = encode(field.key.starts_with(append_field_prefix) ? append_key : field.key, page);
    if (!key.problem.empty()) {
        field.value.fail(key.problem);
    }
    if (trim(key.bytes).empty() || key.bytes.find_first_of("=;\n") != std::string::npos) {
        field.value.fail("expected a key that is not empty and has no '=', ';' or line break, found " +
                         in_quotes(field.key));
    }
    return std::move(key.bytes);
}

std::string read_value(const JsonValue& value, CodePage page) {
    if (value.is(Type::number)) {
        return fmt::format("{}", value.number());
    }
    std::string bytes = read_line_text(value, page);
    if (bytes.find(';') != std::string::npos) {
        value.expected("a value with no ';', which starts a comment");
    }
    return bytes;
}

bool is_field_line(const JsonValue& line) {
    return line.is(Type::object) && line.find("key");
}

// Puts keys back as `order` or `layout` has them, and the others after those, by number.
// False when the section has neither.
bool unsort(std::vector<JsonMember>& members, const JsonValue& section,
            const std::vector<JsonValue>& layout) {
    std::unordered_map<std::string_view, std::size_t> ranks;
    const auto order = section.find("order");
    for (const JsonValue& line : order ? order->items() : layout) {
        if (order || (is_field_line(line) && !line.find("duplicate"))) {
            ranks.emplace((order ? line : line.at("key")).string(), ranks.size());
        }
    }
    std::ranges::sort(members, counts_before, &JsonMember::key);
    std::ranges::stable_sort(members, {}, [&](const JsonMember& member) {
        const auto rank = ranks.find(member.key);
        return rank != ranks.end() ? rank->second : ranks.size();
    });
    return !ranks.empty();
}

Fields read_fields(const JsonValue& section, const std::vector<JsonValue>& layout) {
    const auto are_sorted = [](const std::vector<JsonMember>& all) {
        return all.size() > 1 && std::ranges::is_sorted(all, {}, &JsonMember::key);
    };
    Fields fields;
    std::vector<JsonMember> members = section.at("fields").members();
    // We write `name` before `fields`, so the other way round is the work of a tool such as `jq -S`.
    if (are_sorted(section.members()) && are_sorted(members)) {
        fields.is_order_lost = !unsort(members, section, layout);
    }
    for (const JsonMember& member : members) {
        const auto [position, is_new] = fields.positions.try_emplace(member.key, fields.members.size());
        if (!is_new) {
            member.value.fail(fmt::format("the key {} is given twice", in_quotes(member.key)));
        }
        fields.members.push_back(member);
    }
    fields.is_laid_out.resize(fields.members.size());
    return fields;
}

class Importer {
public:
    Importer(Shape usual, std::size_t section_gap) : usual_(std::move(usual)), section_gap_(section_gap) {}

    void write_lines(const JsonValue& lines) {
        for (const JsonValue& line : lines.items()) {
            write_verbatim(line);
        }
    }

    void write_section(const JsonValue& section, bool is_first) {
        section.allow_only({"name", "fields", "above", "header", "layout", "order"});
        if (const auto above = section.find("above")) {
            write_lines(*above);
        } else if (!is_first && !ends_with_blank_line_) {
            for (std::size_t line = 0; line < section_gap_; ++line) {
                put_line("", usual_.end);
            }
        }
        write_header(section);
        const auto layout = section.find("layout");
        const std::vector<JsonValue> lines = layout ? layout->items() : std::vector<JsonValue>{};
        Fields fields = read_fields(section, lines);
        lost_orders_ += fields.is_order_lost ? 1 : 0;
        write_block(std::move(fields), lines);
    }

    [[nodiscard]] std::size_t lost_orders() const { return lost_orders_; }

    std::string finish(bool has_final_line_end) {
        text_ += has_final_line_end ? pending_end_ : "";
        return std::move(text_);
    }

private:
    void put_line(std::string_view line, std::string_view end) {
        text_.append(pending_end_).append(line);
        pending_end_ = end;
        ends_with_blank_line_ = trim(line).empty();
    }

    void write_verbatim(const JsonValue& line) {
        if (line.is(Type::object)) {
            line.allow_only({"text", "line_end", "codepage"});
            const Shape shape = read_line_shape(line, usual_);
            put_line(read_line_text(line.at("text"), shape.page), shape.end);
        } else {
            put_line(read_line_text(line, usual_.page), usual_.end);
        }
    }

    void write_header(const JsonValue& section) {
        Shape shape = usual_;
        shape.indent = "";
        if (const auto header = section.find("header")) {
            header->allow_only({"indent", "after", "line_end", "codepage"});
            shape = read_line_shape(*header, shape);
        }
        const std::string name = read_line_text(section.at("name"), shape.page);
        if (name.find(']') != std::string::npos) {
            section.at("name").expected("a section name with no ']'");
        }
        put_line(fmt::format("{}[{}]{}", shape.indent, name, shape.after), shape.end);
    }

    void write_field(const JsonMember& field, const Shape& shape) {
        std::string line(shape.indent);
        line.append(read_key(field, shape.page)).append(shape.equals);
        line.append(read_value(field.value, shape.page)).append(shape.after);
        if (split_line(line).kind != LineKind::assignment) {
            field.value.fail(fmt::format("the line {} would be read as a section header", in_quotes(line)));
        }
        put_line(line, shape.end);
    }

    // Fields that the layout lacks follow the field before them, and are indented like it.
    void write_new_fields(const Fields& fields, std::size_t first, std::string_view indent) {
        Shape shape = usual_;
        shape.indent = indent;
        for (std::size_t at = first; at < fields.members.size() && !fields.is_laid_out[at]; ++at) {
            write_field(fields.members[at], shape);
        }
    }

    void write_field_line(const JsonValue& line, const Fields& fields) {
        line.allow_only({"key", "duplicate", "indent", "equals", "after", "line_end", "codepage"});
        const auto position = fields.positions.find(line.at("key").string());
        if (position == fields.positions.end()) {
            return; // A removed field takes its duplicates with it.
        }
        const Shape shape = read_line_shape(line, usual_);
        if (const std::string_view rest = trim(shape.after); !rest.empty() && !rest.starts_with(';')) {
            line.at("after").expected("only spaces, or a comment that starts with ';'");
        }
        if (const auto duplicate = line.find("duplicate")) {
            write_field({position->first, *duplicate}, shape);
        } else {
            write_field(fields.members[position->second], shape);
            write_new_fields(fields, position->second + 1, shape.indent);
        }
    }

    void write_block(Fields fields, const std::vector<JsonValue>& layout) {
        for (const JsonValue& line : layout) {
            if (!is_field_line(line) || line.find("duplicate")) {
                continue;
            }
            if (const auto found = fields.positions.find(line.at("key").string());
                found != fields.positions.end()) {
                fields.is_laid_out[found->second] = true;
            }
        }
        write_new_fields(fields, 0, usual_.indent);
        for (const JsonValue& line : layout) {
            if (is_field_line(line)) {
                write_field_line(line, fields);
            } else {
                write_verbatim(line);
            }
        }
    }

    Shape usual_;
    std::size_t section_gap_;
    std::string text_;
    std::string_view pending_end_;
    bool ends_with_blank_line_ = false;
    std::size_t lost_orders_ = 0;
};

Storage read_storage(const std::optional<JsonValue>& encoding) {
    if (encoding && encoding->string() == utf16_little_endian_name) {
        return Storage::utf16_little_endian;
    }
    return encoding && encoding->string() == utf16_big_endian_name ? Storage::utf16_big_endian
                                                                   : Storage::bytes;
}

bool read_flag(const JsonValue& root, std::string_view key, bool usual) {
    const auto value = root.find(key);
    return value ? value->boolean() : usual;
}

} // namespace

std::string from_json(const JsonValue& root, Notices& notices) {
    root.allow_only({"version", "format", "codepage", "line_end", "bom", "final_line_end", "indent", "equals",
                     "section_gap", "preamble", "sections"});
    const auto encoding = root.find("codepage");
    const Storage storage = read_storage(encoding);
    const Style style;
    Shape usual{.indent = style.indent, .equals = style.equals, .after = {}, .end = style.line_end};
    if (encoding && storage == Storage::bytes) {
        usual.page = read_code_page(*encoding);
    }
    const auto gap = root.find("section_gap");
    Importer importer(read_shape(root, usual),
                      gap ? static_cast<std::size_t>(gap->integer(0, max_section_gap)) : style.section_gap);
    if (const auto preamble = root.find("preamble")) {
        importer.write_lines(*preamble);
    }
    bool is_first = true;
    for (const JsonValue& section : root.at("sections").items()) {
        importer.write_section(section, std::exchange(is_first, false));
    }
    if (importer.lost_orders() != 0) {
        notices.add(fmt::format("{}: the keys were sorted, so the lines of {} are written by name and number",
                                printable(root.place().file), counted(importer.lost_orders(), "section")));
    }
    std::string text = importer.finish(read_flag(root, "final_line_end", true));
    if (read_flag(root, "bom", false) && storage == Storage::bytes) {
        text.insert(0, utf8_bom);
    }
    return stored_bytes(text, storage);
}

} // namespace formats::ini
