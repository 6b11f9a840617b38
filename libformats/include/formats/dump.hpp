#pragma once

#include <formats/project.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats {

/// What a summary shows. One that the file's format does not know throws an Error.
struct DumpOptions {
    std::optional<std::string> id; ///< Show the records of this name, key or glob in full.
    bool tree = false;             ///< ZenGin: the whole VOB tree, however large.
    bool links = false;            ///< ZenGin: who triggers whom.
};

/// What to summarise.
struct DumpRequest {
    /// `dot` is a graph for Graphviz, and needs `links`.
    enum class Form : std::uint8_t { text, json, dot };

    std::string path; ///< A file; with an id, also a folder.
    Form form = Form::text;
    DumpOptions options;
};

/// Each format has a summary of its own shape, so it comes as text.
struct DumpResult {
    std::string text;
};

/// Summarises a file, as `modfile dump` prints it.
DumpResult dump(Project& project, const DumpRequest& request);

/// A mod in a folder.
struct FoundMod {
    std::string name; ///< The path of its main file, or of its folder.
    std::string engine;
    std::string reason; ///< For the engine.
};

/// What a file is taken for.
struct FileRole {
    std::string path;
    std::string role;   ///< One word: "rules", "map", "world".
    std::string reason; ///< For the role.
    std::string mod;    ///< The name of its mod; empty when it is part of none.
};

/// The mods in a folder, and what each file is taken for.
struct FolderLayout {
    std::string path;
    std::vector<FoundMod> mods;
    std::vector<FileRole> files;
};

/// All the files of a folder.
struct FolderSummary {
    FolderLayout layout;                  ///< Its files are sorted by path.
    std::vector<std::string> other_files; ///< Loose files of no format that the library reads.
};

/// What `validate` and the other verbs take the files of a folder for.
FolderSummary dump_folder(Project& project, const std::string& folder);

} // namespace formats
