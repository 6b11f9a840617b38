#include "codecs/zengin/json/header.hpp"

#include "base/text/near_names.hpp"
#include "codecs/zengin/json/values.hpp"

#include <unordered_set>

namespace formats::zengin {
namespace {

void write_key_table(const BinSafeKeys& table, ValueWriter& values, JsonWriter& json) {
    json.key("key_table").begin_object().key("keys").begin_array(one_line);
    for (const std::string_view key : table.keys) {
        values.write_string(key);
    }
    json.end_array();
    if (!table.rows.empty()) {
        json.key("rows").begin_array(one_line);
        for (const KeyRow& row : table.rows) {
            json.begin_array().integer(row.number).integer(row.hash).end_array();
        }
        json.end_array();
    }
    json.end_object();
}

void write_irregular(const Tree& tree, ValueWriter& values, JsonWriter& json) {
    if (tree.newline != "\n") {
        json.key("line_ends").string("crlf");
    }
    if (tree.float_style == FloatStyle::fixed) {
        json.key("float_style").string("fixed");
    }
    if (!tree.header_spelling.empty()) {
        json.key("header_text");
        values.write_string(tree.header_spelling);
    }
    if (const auto& numbering = tree.numbering) {
        json.key("numbering").begin_object(one_line).key("stated").integer(numbering->stated);
        json.key("defined").integer(numbering->defined).key("distinct").integer(numbering->distinct);
        json.key("fixed").boolean(numbering->is_fixed).end_object();
    }
    if (tree.stated_version != bin_safe_version) {
        json.key("bin_safe_version").integer(tree.stated_version);
    }
    if (!tree.key_table.keys.empty()) {
        write_key_table(tree.key_table, values, json);
    }
    if (tree.tail && tree.header.encoding == Encoding::ascii) {
        json.key("trailing_text");
        values.write_string(*tree.tail);
    } else if (tree.tail) {
        json.key("trailing_base64").base64(*tree.tail);
    }
}

template <class Parse, class Names>
auto read_choice(const JsonValue& json, std::string_view what, Parse parse, const Names& names) {
    const auto choice = parse(json.string());
    if (!choice) {
        json.fail(unknown_name(what, json.string(), {names.begin(), names.end()}));
    }
    return *choice;
}

/// Whether the key is there and has the second of its two possible values.
bool is_second(const JsonValue& root, std::string_view key, const std::string& first,
               const std::string& second) {
    const auto json = root.find(key);
    if (json && json->string() != first && json->string() != second) {
        json->fail(unknown_name(key, json->string(), {first, second}));
    }
    return json && json->string() == second;
}

std::optional<std::string> read_line(const JsonValue& root, std::string_view key, const Tree& tree) {
    const auto json = root.find(key);
    if (json && json->string().find('\n') != std::string_view::npos) {
        json->expected("one line");
    }
    return json ? std::optional(json->encoded(tree.code_page)) : std::nullopt;
}

BinSafeKeys read_key_table(const JsonValue& json, ValueReader& values) {
    json.allow_only({"keys", "rows"});
    BinSafeKeys table;
    std::unordered_set<std::string_view> names;
    for (const JsonValue& key : json.at("keys").items()) {
        table.keys.push_back(values.read_key(key, key.string(), false));
        if (!names.insert(table.keys.back()).second) {
            key.expected("each key once");
        }
    }
    std::vector<bool> is_used(table.keys.size());
    if (const auto rows = json.find("rows")) {
        for (const JsonValue& row : rows->items(table.keys.size())) {
            const auto cells = row.items(2);
            const auto number = cells[0].integer<std::uint16_t>();
            if (number >= is_used.size() || is_used[number]) {
                cells[0].expected("each key's number once");
            }
            is_used[number] = true;
            table.rows.push_back({number, cells[1].integer<std::uint32_t>()});
        }
    }
    return table;
}

void read_irregular(const JsonValue& root, Tree& tree) {
    ValueReader values(tree);
    const bool is_text = tree.header.encoding == Encoding::ascii;
    tree.newline = is_second(root, "line_ends", "lf", "crlf") && is_text ? "\r\n" : "\n";
    tree.float_style =
        is_second(root, "float_style", "general", "fixed") ? FloatStyle::fixed : FloatStyle::general;
    if (const auto text = root.find("header_text")) {
        tree.header_spelling = values.read_string(*text);
        try {
            read_header({.bytes = tree.header_spelling});
        } catch (const Error& error) {
            text->fail(error.message());
        }
    }
    if (const auto json = root.find("numbering")) {
        json->allow_only({"stated", "defined", "distinct", "fixed"});
        tree.numbering = {json->at("stated").integer<std::uint32_t>(),
                          json->at("defined").integer<std::uint32_t>(),
                          json->at("distinct").integer<std::uint32_t>(), json->at("fixed").boolean()};
    }
    if (const auto version = root.find("bin_safe_version")) {
        tree.stated_version = version->integer<std::uint32_t>();
    }
    if (const auto table = root.find("key_table"); table && tree.header.encoding == Encoding::bin_safe) {
        tree.key_table = read_key_table(*table, values);
    }
    if (const auto tail = root.find(is_text ? "trailing_text" : "trailing_base64")) {
        tree.tail = is_text ? values.read_string(*tail) : tree.keep(tail->base64());
    }
}

} // namespace

void write_json_header(const Tree& tree, JsonWriter& json) {
    ValueWriter values(tree, json);
    const Header& header = tree.header;
    json.key("encoding").string(to_string(header.encoding)).key("game").string(to_string(tree.game));
    json.key("codepage").string(to_string(tree.code_page)).key("save_game").boolean(header.is_save);
    if (header.version != 1) {
        json.key("archive_version").integer(header.version);
    }
    if (header.date) {
        json.key("date");
        values.write_string(*header.date);
    }
    if (header.user) {
        json.key("user");
        values.write_string(*header.user);
    }
    write_irregular(tree, values, json);
}

void read_json_header(const JsonValue& root, Tree& tree) {
    root.allow_only({"$schema",   "version",       "format",          "encoding",  "game",
                     "codepage",  "save_game",     "archive_version", "date",      "user",
                     "line_ends", "float_style",   "header_text",     "numbering", "bin_safe_version",
                     "key_table", "trailing_text", "trailing_base64", "objects",   "entries"});
    Header& header = tree.header;
    header.encoding = read_choice(root.at("encoding"), "encoding", parse_encoding, encoding_names);
    if (const auto game = root.find("game")) {
        tree.game = read_choice(*game, "game", parse_game, game_names);
    }
    if (const auto page = root.find("codepage")) {
        tree.code_page = read_choice(*page, "code page", parse_code_page, code_page_names);
    }
    if (const auto is_save = root.find("save_game")) {
        header.is_save = is_save->boolean();
    }
    if (const auto version = root.find("archive_version")) {
        header.version = version->integer<std::int32_t>();
    }
    header.date = read_line(root, "date", tree);
    header.user = read_line(root, "user", tree);
    read_irregular(root, tree);
}

} // namespace formats::zengin
