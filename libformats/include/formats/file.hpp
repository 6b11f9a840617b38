#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>
#include <formats/value.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// A game file of any format that modfile reads. Paths are UTF-8 on every system, and whatever
/// fails throws an Error.
class File {
public:
    /// An INI section, a VOB, a waypoint, a subtitle, a voxel section or an entity.
    struct Record {
        std::string key; ///< Unique in the file, and unchanged by renumbering.
        std::string id;  ///< Its name, which may be empty or shared.
        std::string kind;
        Place place;
        std::map<std::string, Value> fields;
    };

    /// The path may lead into an archive: `expand01.mix/tank.vxl`.
    static File open(const std::string& path, const Options& options = {});
    /// From a converted document. Messages call it `name`.
    static File from_json(std::string_view json, const std::string& name, const Options& options = {});

    /// As the `format` key of JSON outputs has it, such as "zengin".
    [[nodiscard]] std::string_view format() const { return format_; }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    /// The converted document, which `from_json` turns into the same bytes.
    [[nodiscard]] std::string to_json() const;
    [[nodiscard]] std::vector<Record> records() const;

    /// Replaces the file as a whole, or not at all. A name that promises another format, as `tank.png` does
    /// for a VXL, converts to it, or throws when there is no such conversion.
    void save(const std::string& path) const;

private:
    File() = default;

    std::string path_;
    std::string_view format_;
    std::string bytes_;
    Options options_;
};

} // namespace formats
