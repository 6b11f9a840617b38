#pragma once

#include "games/cnc/engine.hpp"
#include "games/cnc/ini/ini_file.hpp"

#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

namespace formats::cnc {

/// What the original reader keeps of a line.
inline constexpr std::size_t max_line_length = 511;
inline constexpr std::size_t max_include_depth = 64;

/// All the blocks of one name, merged.
struct Section {
    std::string_view name;
    const IniFile* file = nullptr; ///< With `header`, the first block.
    ini::Range header;
    /// One for each key, inherited ones too. Every `+=` line of Ares counts as a key of its own.
    std::vector<Assignment> assignments;
    bool is_parent = false; ///< Another section inherits from it.

    /// Letter case matters. Null when the key is not set.
    [[nodiscard]] const Assignment* find(std::string_view key) const;
    [[nodiscard]] Place place() const { return file->place(header); }
};

/// A key that one section sets twice, in one file or in two. The later value is the one we keep.
struct Override {
    Assignment earlier;
    Assignment later;
};

/// An include or a parent section that cannot be followed as written.
struct BrokenLink {
    enum class Fault : std::uint8_t {
        missing_file,
        include_cycle,
        missing_parent,
        late_parent,
        parent_cycle
    };

    Fault fault = Fault::missing_file;
    const IniFile* file = nullptr;
    ini::Range name; ///< Of the file or the parent.
};

/// Files merged as the engine merges them: a rules file with its includes, or all of the art.
struct Database {
    std::vector<IniFilePtr> files; ///< The first is the one that was asked for.
    std::deque<Section> sections;  ///< In order of appearance; some may be empty.
    std::unordered_map<std::string_view, Section*> by_name;
    std::vector<Override> overrides;
    std::vector<BrokenLink> broken_links;
    std::deque<std::string> copies; ///< Of values that had a CR inside.

    /// Letter case matters. To the engine a section with no keys does not exist.
    [[nodiscard]] const Section* find(std::string_view name) const;
};

using DatabasePtr = std::shared_ptr<const Database>;

/// Gives the file that a line of `host` names, or null. The same file is always the same object.
using IncludeFinder = std::function<IniFilePtr(const IniFile& host, std::string_view name)>;

/// Merges the files in order. Throws an Error when includes or parents nest too deeply.
DatabasePtr merge_files(const std::vector<IniFilePtr>& files, Engine engine, const IncludeFinder& find);

/// The sections of one file with no engine's cuts, includes or inheritance.
DatabasePtr read_as_written(const IniFilePtr& file);

} // namespace formats::cnc
