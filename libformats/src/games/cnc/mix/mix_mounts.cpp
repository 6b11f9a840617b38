#include "games/cnc/mix/mix_mounts.hpp"

#include "base/embedded.hpp"
#include "base/io/paths.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "workspace/project.hpp"

#include <fmt/format.h>

namespace formats::cnc {

std::vector<MountedName> mounted_names(std::optional<Engine> engine) {
    std::vector<MountedName> names;
    TableReader row(embedded_file("cnc/archives.tsv"));
    row.next_row();
    while (row.next_row()) {
        if (engine && !extends(*engine, parse_engine(row.cell(0)).value())) {
            continue;
        }
        const bool is_cached = row.cell(1) == "cached";
        for (const std::string_view name : split_words(row.cell(2))) {
            if (!name.ends_with("##")) {
                names.push_back({fmt::format("{}.mix", name), is_cached});
                continue;
            }
            for (int number = 99; number >= 0; --number) {
                names.push_back(
                    {fmt::format("{}{:02}.mix", name.substr(0, name.size() - 2), number), is_cached});
            }
        }
    }
    return names;
}

bool is_client_folder(std::string_view name) {
    return has_word("ini mix", name);
}

std::string mod_root(Project& project, const std::string& place) {
    const std::string folder = project.enclosing_folder(place);
    if (is_client_folder(file_name(folder))) {
        return std::string(folder_of(folder));
    }
    // A path such as `.` does not show the folder's name.
    const bool is_nameless = folder.empty() || has_word(". ..", file_name(folder));
    return is_nameless && is_client_folder(file_name(project.identity(folder))) ? join_path(folder, "..")
                                                                                : folder;
}

} // namespace formats::cnc
