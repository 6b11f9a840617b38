#include "output/symbols.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/markup.hpp"
#include "base/text/text.hpp"
#include "output/validate/reports.hpp"

#include <algorithm>
#include <set>

namespace modfile {

using namespace formats;

namespace {

std::string line_of(const Mention& mention) {
    return to_string(
        Place{.file = mention.place.file, .line = mention.place.line, .offset = mention.place.offset});
}

void write_mentions(JsonWriter& json, const std::vector<Mention>& mentions, bool are_uses) {
    json.begin_array();
    for (const Mention& mention : mentions) {
        write_place(json.begin_object(JsonWriter::Layout::line), mention.place);
        for (const auto& [key, text] :
             {std::pair("record", &mention.record), std::pair("field", &mention.field),
              std::pair("from", &mention.user), std::pair("from_kind", &mention.user_kind)}) {
            if (!text->empty()) {
                json.key(key).string(*text);
            }
        }
        if (are_uses) {
            json.key("use").string(to_string(mention.use));
        }
        json.end_object();
    }
    json.end_array();
}

} // namespace

void write_symbols_text(Sink& out, const RefsResult& result) {
    for (const SymbolUses& symbol : result.symbols) {
        out.print("{} ({}){}\n", printable(symbol.id), symbol.kind,
                  symbol.definitions.empty() ? ", not defined here" : "");
        std::vector<Row> rows;
        rows.reserve(symbol.definitions.size() + symbol.references.size());
        for (const Mention& mention : symbol.definitions) {
            rows.push_back({line_of(mention), "defines", ""});
        }
        for (const Mention& mention : symbol.references) {
            const bool has_both = !mention.record.empty() && !mention.field.empty();
            rows.push_back({line_of(mention), std::string(to_string(mention.use)),
                            mention.record + (has_both ? ": " : "") + mention.field});
        }
        write_columns(out, rows, 2);
    }
}

void write_symbols_table(Sink& out, const RefsResult& result) {
    std::vector<Row> rows{{"id", "kind", "uses", "defined"}};
    for (const SymbolUses& symbol : result.symbols) {
        const auto listings = std::ranges::count(symbol.references, ReferenceUse::registers, &Mention::use);
        rows.push_back({symbol.id, symbol.kind, std::to_string(std::ssize(symbol.references) - listings),
                        symbol.definitions.empty() ? "(not here)" : line_of(symbol.definitions.front())});
    }
    if (!result.symbols.empty()) {
        write_columns(out, rows);
    }
}

void write_symbols_json(Sink& out, const RefsResult& result) {
    JsonWriter json(out);
    json.begin_document().key("symbols").begin_array();
    for (const SymbolUses& symbol : result.symbols) {
        json.begin_object().key("id").string(symbol.id).key("kind").string(symbol.kind);
        write_mentions(json.key("definitions"), symbol.definitions, false);
        write_mentions(json.key("references"), symbol.references, true);
        json.end_object();
    }
    json.end_array().end_object();
}

void write_symbols_dot(Sink& out, const RefsResult& result) {
    const auto node = [](const std::string& id, std::string_view kind) {
        return fmt::format(R"("{}\n{}")", escape_dot(id), escape_dot(kind));
    };
    std::set<std::string> edges;
    out.write("digraph refs {\n  rankdir=LR;\n  node [shape=box];\n");
    for (const SymbolUses& symbol : result.symbols) {
        const std::string target = node(symbol.id, symbol.kind);
        out.print("  {}{};\n", target, symbol.definitions.empty() ? " [style=dashed]" : "");
        for (const Mention& use : symbol.references) {
            if (use.use != ReferenceUse::registers) {
                edges.insert(fmt::format(
                    "  {} -> {} [label=\"{}\"{}];\n",
                    use.user.empty() ? node(use.record, use.place.file) : node(use.user, use.user_kind),
                    target, escape_dot(use.field), use.use == ReferenceUse::implies ? ", style=dotted" : ""));
            }
        }
    }
    std::ranges::for_each(edges, [&](const std::string& edge) { out.write(edge); });
    out.write("}\n");
}

} // namespace modfile
