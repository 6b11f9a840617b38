#include "output/folder.hpp"

#include "base/json/writer.hpp"
#include "base/text/columns.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace modfile {
namespace {

// Files with the same role for the same reason share a heading.
void write_roles(const formats::FolderLayout& layout, std::string_view mod, formats::Sink& out) {
    std::map<std::pair<std::string_view, std::string_view>, std::vector<formats::Row>> groups;
    for (const formats::FileRole& file : layout.files) {
        if (file.mod == mod) {
            groups[{file.role, file.reason}].push_back({file.path});
        }
    }
    for (const auto& [heading, paths] : groups) {
        out.write(fmt::format("  {}: {}\n", heading.first, formats::printable(heading.second)));
        formats::write_columns(out, paths, 4);
    }
}

} // namespace

void write_folder_text(const formats::FolderSummary& summary, formats::Sink& out) {
    const formats::FolderLayout& layout = summary.layout;
    out.write(fmt::format("{}: {}, {}\n", formats::printable(layout.path),
                          formats::counted(layout.mods.size(), "mod"),
                          formats::counted(layout.files.size(), "file")));
    std::map<std::string_view, std::string> headings;
    for (const formats::FoundMod& mod : layout.mods) {
        headings[mod.name] += fmt::format("Mod {}: engine {} ({})\n", formats::printable(mod.name),
                                          mod.engine, formats::printable(mod.reason));
    }
    for (const auto& [name, heading] : headings) {
        out.write("\n" + heading);
        write_roles(layout, name, out);
    }
    if (std::ranges::any_of(layout.files, [](const formats::FileRole& file) { return file.mod.empty(); })) {
        out.write("\nOther files\n");
        write_roles(layout, "", out);
    }
    if (!summary.other_files.empty()) {
        out.write(fmt::format("\nNot listed: {} of other formats (--format json lists them)\n",
                              formats::counted(summary.other_files.size(), "file")));
    }
}

void write_folder_json(const formats::FolderSummary& summary, formats::Sink& out) {
    formats::JsonWriter json(out);
    json.begin_document();
    json.key("format").string("folder").key("file").string(summary.layout.path);
    json.key("mods").begin_array();
    for (const formats::FoundMod& mod : summary.layout.mods) {
        json.begin_object(formats::JsonWriter::Layout::line).key("name").string(mod.name);
        json.key("engine").string(mod.engine).key("reason").string(mod.reason).end_object();
    }
    json.end_array().key("files").begin_array();
    for (const formats::FileRole& file : summary.layout.files) {
        json.begin_object(formats::JsonWriter::Layout::line).key("file").string(file.path);
        json.key("role").string(file.role).key("reason").string(file.reason);
        json.key("mod").string_or_null(file.mod).end_object();
    }
    json.end_array().key("other_files").begin_array();
    for (const std::string& path : summary.other_files) {
        json.string(path);
    }
    json.end_array().end_object();
}

} // namespace modfile
