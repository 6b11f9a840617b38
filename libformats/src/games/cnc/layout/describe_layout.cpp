#include "games/cnc/layout/mod_layout.hpp"

#include <map>

namespace formats::cnc {

void describe_ini_layout(const Job& job, std::span<const Input> inputs, FolderLayout& folder) {
    IniFiles store(job);
    ModLayout layout = find_mods(store, inputs);
    // Maps and options with no rules are one mod for each engine, called after the folder.
    std::map<std::string, std::string> names;
    for (const ModFiles& files : layout.mods) {
        const std::string& path = files.rules.front()->path();
        EngineChoice choice = engine_of(store, files);
        const std::string& name = names[path] = files.pack_engine ? folder.path : path;
        add_found_mod(folder, {name, std::string(engine_name(choice.engine)), std::move(choice.reason)});
    }
    for (FileRole& file : layout.roles) {
        file.mod = names[file.mod];
        folder.files.push_back(std::move(file));
    }
}

} // namespace formats::cnc
