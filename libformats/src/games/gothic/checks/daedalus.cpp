#include "games/gothic/checks/daedalus.hpp"

#include "base/embedded.hpp"
#include "base/text/numbers.hpp"
#include "base/text/table_reader.hpp"

#include <algorithm>
#include <span>

namespace formats::gothic {
namespace {

/// The position after the next `end`, or the end of the text.
std::size_t after(std::string_view text, std::string_view end, std::size_t from) {
    const std::size_t found = text.find(end, from);
    return found == std::string_view::npos ? text.size() : found + end.size();
}

/// `instance A, B (PARENT)`, without the keyword.
void declare_with_parent(std::span<const Token> rest, Declaration::Kind kind,
                         std::vector<Declaration>& symbols) {
    std::size_t open = 1;
    while (open + 2 < rest.size() && rest[open].is(',')) {
        open += 2;
    }
    if (open + 1 < rest.size() && rest[open].is('(')) {
        for (std::size_t name = 0; name < open; name += 2) {
            symbols.push_back({rest[name].text, kind, rest[open + 1].text});
        }
    }
}

void declare(std::span<const Token> rest, std::vector<Declaration>& symbols) {
    if (rest.size() < 4 || rest[0].kind != Token::Kind::word || rest[1].kind != Token::Kind::word) {
        return;
    }
    if (rest[0].is("func") && rest[3].is('(')) {
        symbols.push_back({rest[2].text, Declaration::Kind::function});
    } else if (rest[0].is("const")) {
        symbols.push_back({rest[2].text, Declaration::Kind::constant});
    } else if (rest[0].is("class")) {
        symbols.push_back({rest[1].text, Declaration::Kind::type});
    } else if (rest[0].is("instance")) {
        declare_with_parent(rest.subspan(1), Declaration::Kind::instance, symbols);
    } else if (rest[0].is("prototype")) {
        declare_with_parent(rest.subspan(1), Declaration::Kind::prototype, symbols);
    }
}

struct Call {
    std::string_view function;
    std::int64_t argument = 1;
};

bool takes_waypoint(const Call& call) {
    static const std::vector<Call> known = [] {
        std::vector<Call> calls;
        TableReader rows(embedded_file("zengin/waypoint-calls.tsv"));
        rows.next_row();
        while (rows.next_row()) {
            calls.push_back({rows.cell(0), parse_integer(rows.cell(1)).value()});
        }
        return calls;
    }();
    return std::ranges::any_of(known, [&](const Call& each) {
        return each.argument == call.argument && glob_match(each.function, call.function);
    });
}

} // namespace

std::vector<std::string_view> waypoint_literals(std::span<const Token> tokens) {
    std::vector<std::string_view> names;
    std::vector<Call> calls;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.is('(')) {
            calls.push_back({tokens[i - 1].text});
        } else if (calls.empty()) {
            continue;
        } else if (token.is(')')) {
            calls.pop_back();
        } else if (token.is(',')) {
            ++calls.back().argument;
        } else if (token.kind == Token::Kind::string && !token.text.empty() && takes_waypoint(calls.back())) {
            names.push_back(token.text);
        }
    }
    return names;
}

std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = start + 1;
        if (is_in_word(text[start])) {
            while (end < text.size() && is_in_word(text[end])) {
                ++end;
            }
            tokens.push_back({Token::Kind::word, text.substr(start, end - start)});
        } else if (text[start] == '"') {
            end = std::min(text.find('"', end), text.size()) + 1;
            tokens.push_back({Token::Kind::string, text.substr(start + 1, end - start - 2)});
        } else if (text.substr(start).starts_with("//")) {
            end = after(text, "\n", start);
        } else if (text.substr(start).starts_with("/*")) {
            end = after(text, "*/", start + 2);
        } else if (!is_blank(text[start])) {
            tokens.push_back({Token::Kind::mark, text.substr(start, 1)});
        }
    }
    return tokens;
}

void Scripts::add(Source file, bool wants_waypoints) {
    const std::vector<Token> tokens = tokens_of(file.bytes);
    const std::size_t first = symbols.size();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        declare(std::span(tokens).subspan(i), symbols);
    }
    for (std::size_t i = first; i < symbols.size(); ++i) {
        symbols[i].file = files.size();
        by_name.emplace(symbols[i].name, i);
    }
    if (symbols.size() == first) {
        return; // Other languages and build tools use `.d` too.
    }
    if (wants_waypoints) {
        for (const std::string_view name : waypoint_literals(tokens)) {
            waypoints.push_back({name, files.size()});
        }
    }
    files.push_back(std::move(file));
}

const Declaration* Scripts::find(std::string_view name, Declaration::Kind kind) const {
    for (auto [each, end] = by_name.equal_range(name); each != end; ++each) {
        if (symbols[each->second].kind == kind) {
            return &symbols[each->second];
        }
    }
    return nullptr;
}

bool Scripts::is_declared_by_mod(std::string_view name, Declaration::Kind kind) const {
    const auto [first, end] = by_name.equal_range(name);
    return std::any_of(first, end, [&](const auto& each) {
        return symbols[each.second].kind == kind && symbols[each.second].file < own_files;
    });
}

std::string_view Scripts::class_of(const Declaration& instance) const {
    std::string_view parent = instance.parent;
    for (std::size_t depth = 0; depth < max_nesting; ++depth) {
        const Declaration* prototype = find(parent, Declaration::Kind::prototype);
        if (prototype == nullptr) {
            break;
        }
        parent = prototype->parent;
    }
    return parent;
}

} // namespace formats::gothic
