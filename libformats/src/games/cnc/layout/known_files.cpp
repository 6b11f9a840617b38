#include "games/cnc/layout/known_files.hpp"

#include "base/embedded.hpp"
#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

std::vector<KnownFile> read_known_files() {
    std::vector<KnownFile> rows;
    TableReader table(embedded_file("cnc/known-files.tsv"));
    table.next_row(); // the header
    while (table.next_row()) {
        rows.push_back(
            {table.cell(0), split(table.cell(1), ','), table.cell(2), table.cell(3), table.cell(4)});
    }
    return rows;
}

template <class Test> const KnownFile* first_known(std::string_view roles, const Test& fits) {
    for (const KnownFile* row : known_files(roles)) {
        if (std::ranges::any_of(row->names, fits)) {
            return row;
        }
    }
    return nullptr;
}

} // namespace

std::vector<const KnownFile*> known_files(std::string_view roles) {
    static const std::vector<KnownFile> table = read_known_files();
    std::vector<const KnownFile*> rows;
    for (const KnownFile& row : table) {
        if (has_word(roles, row.role)) {
            rows.push_back(&row);
        }
    }
    return rows;
}

const KnownFile* known_file(std::string_view roles, std::string_view path) {
    return first_known(roles, [&](std::string_view name) { return glob_match(name, file_name(path)); });
}

const KnownFile* known_folder(std::string_view roles, std::string_view path) {
    const std::string whole = "/" + std::string(path);
    return first_known(roles, [&](std::string_view name) {
        return name.ends_with('/') && glob_match("*/" + std::string(name) + "*", whole);
    });
}

bool is_called_like_copy(std::string_view path) {
    return std::ranges::any_of(split_words(path, "/ ._-()[]0123456789"),
                               [](std::string_view word) { return known_file("copy", word) != nullptr; });
}

} // namespace formats::cnc
