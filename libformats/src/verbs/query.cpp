#include "verbs/query.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/csv.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/select/field_values.hpp"
#include "verbs/select/selection.hpp"

#include <algorithm>
#include <set>

namespace formats {
namespace {

struct Hit {
    const RecordView* view = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const Record& record() const { return view->records()[index]; }
    [[nodiscard]] std::string kind() const { return kind_of(record()); }
    [[nodiscard]] std::string shown(const Field& field) const {
        return shown_value(field, view->field_type(index, field.name));
    }
};

std::vector<std::string> field_patterns(const Arguments& arguments) {
    std::vector<std::string> patterns;
    for (const std::string& list : arguments.all("fields")) {
        for (const std::string_view pattern : split_words(list, ", ")) {
            patterns.emplace_back(pattern);
        }
    }
    return patterns;
}

/// The names that the patterns stand for, in the patterns' order and then the files'.
std::vector<std::string> field_names(const std::vector<Hit>& hits, const std::vector<std::string>& patterns,
                                     Notices& notices) {
    std::vector<std::string> present;
    std::set<std::string> seen;
    for (const Hit& hit : patterns.empty() ? std::vector<Hit>{} : hits) {
        for (const Field& field : hit.view->fields(hit.index)) {
            if (seen.insert(field.name).second) {
                present.push_back(field.name);
            }
        }
    }
    std::vector<std::string> names;
    for (const std::string& pattern : patterns) {
        // `Strength` does not also bring a misspelt `strength`.
        const auto is_wanted = [&](const std::string& name) {
            return seen.contains(pattern) ? name == pattern : glob_match(pattern, name);
        };
        for (const std::string& name : present) {
            if (is_wanted(name) && std::ranges::find(names, name) == names.end()) {
                names.push_back(name);
            }
        }
        if (!hits.empty() && std::ranges::none_of(present, is_wanted)) {
            const std::string hint = NearNames(present).suggestion(pattern);
            notices.add(fmt::format("no selected record has a field {}{}{}", in_quotes(pattern),
                                    hint.empty() ? "" : ": ", hint));
            names.push_back(pattern);
        }
    }
    return names;
}

Row cells_of(const Hit& hit, const std::vector<std::string>& names) {
    const std::vector<Field> fields = names.empty() ? std::vector<Field>{} : hit.view->fields(hit.index);
    Row cells{hit.record().place.file, hit.record().key, hit.record().id, hit.kind()};
    for (const std::string& name : names) {
        const auto field = std::ranges::find(fields, name, &Field::name);
        cells.push_back(field == fields.end() ? "" : hit.shown(*field));
    }
    return cells;
}

Row header_of(const std::vector<std::string>& names) {
    Row header{"file", "key", "id", "kind"};
    header.insert(header.end(), names.begin(), names.end());
    return header;
}

void write_csv(Sink& out, const std::vector<Hit>& hits, const std::vector<std::string>& names) {
    write_csv_row(out, header_of(names));
    for (const Hit& hit : hits) {
        write_csv_row(out, cells_of(hit, names));
    }
}

void write_table(Sink& out, const std::vector<Hit>& hits, const std::vector<std::string>& names) {
    std::vector<Row> rows{header_of(names)};
    for (const Hit& hit : hits) {
        rows.push_back(cells_of(hit, names));
    }
    const bool is_one_file =
        std::all_of(rows.begin() + 1, rows.end(), [&](const Row& row) { return row[0] == rows[1][0]; });
    for (Row& row : rows) {
        row.erase(row.begin() + 2); // The key shows the id.
        row.erase(row.begin(), row.begin() + (is_one_file ? 1 : 0));
    }
    write_columns(out, rows);
}

void write_record(Sink& out, const Hit& hit) {
    const Place& home = hit.record().place;
    out.print("{}  {}  {}\n", printable(hit.record().key), printable(hit.kind()), printable(to_string(home)));
    std::vector<Row> rows;
    for (const Field& field : hit.view->fields(hit.index)) {
        const std::string origin =
            field.place.file.empty() ? "(default)" : fmt::format("({})", to_string(field.place));
        rows.push_back({field.name, hit.shown(field), field.place.file == home.file ? "" : origin});
    }
    write_columns(out, rows, 2);
}

void write_json(Sink& out, const std::vector<Hit>& hits, const std::vector<std::string>& names) {
    JsonWriter json(out);
    json.begin_document().key("records").begin_array();
    for (const Hit& hit : hits) {
        const Record& record = hit.record();
        json.begin_object().key("file").string(record.place.file);
        if (record.place.line != 0) {
            json.key("line").integer(record.place.line);
        }
        json.key("key").string(record.key).key("id").string(record.id).key("kind").string(hit.kind());
        if (record.parent != no_record) {
            json.key("parent").string(hit.view->records()[record.parent].key);
        }
        json.key("fields").begin_object();
        for (const Field& field : hit.view->fields(hit.index)) {
            if (names.empty() || std::ranges::find(names, field.name) != names.end()) {
                const bool is_bytes = field.value.as<std::string>() != nullptr &&
                                      is_opaque(hit.view->field_type(hit.index, field.name));
                json.key(field.name).value(is_bytes ? Value{hit.shown(field)} : field.value);
            }
        }
        json.end_object().end_object();
    }
    json.end_array().end_object();
}

void write_text(Invocation& call, const std::vector<Hit>& hits, const Selection& selection) {
    std::vector<std::string> patterns = field_patterns(call.arguments);
    if (patterns.empty() && hits.size() == 1) {
        write_record(call.out, hits.front());
        return;
    }
    for (const Condition& condition : patterns.empty() ? selection.conditions : std::vector<Condition>{}) {
        patterns.push_back(condition.field);
    }
    if (!hits.empty()) {
        write_table(call.out, hits, field_names(hits, patterns, call.notices));
        call.summary = counted(hits.size(), "record");
    }
}

} // namespace

Status run_query(Invocation& call) {
    const Selection selection = read_selection(call.arguments);
    const std::vector<Input> inputs =
        with_members(call, gather_inputs(call, call.operands, OnBadFile::go_on));
    const Views views = open_views(call, inputs, call.arguments.has("effective") ? Scope::mod : Scope::files,
                                   OnBadFile::go_on);
    std::vector<Hit> hits;
    for (const auto& view : views) {
        for (const std::size_t index : select_records(*view, selection)) {
            hits.push_back({view.get(), index});
        }
    }
    if (hits.empty()) {
        call.notices.add(explain_no_match(views, selection));
    } else {
        for (std::string& reason : unknown_names(views, selection)) {
            call.notices.add(std::move(reason));
        }
    }
    const std::vector<std::string> patterns = field_patterns(call.arguments);
    if (call.wants("json")) {
        write_json(call.out, hits, field_names(hits, patterns, call.notices));
    } else if (call.wants("csv")) {
        write_csv(
            call.out, hits,
            field_names(hits, patterns.empty() ? std::vector<std::string>{"*"} : patterns, call.notices));
    } else {
        write_text(call, hits, selection);
    }
    return Status::fine;
}

} // namespace formats
