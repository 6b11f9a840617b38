#include "games/gothic/checks/excerpts.hpp"

#include "base/text/code_page.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace testing {
namespace {

std::string whole_ascii_archive(std::string_view objects) {
    const auto count = std::ranges::count_if(formats::split(objects, '\n'), [](std::string_view line) {
        const auto words = formats::split_words(line);
        return words.size() == 4 && words[0].starts_with('[') && formats::is_letter(words[1].front());
    });
    return fmt::format(
        "ZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\nobjects {}\nEND\n\n{}", count,
        formats::encode(objects, formats::CodePage::cp1252).bytes);
}

std::string whole_json_archive(std::string objects) {
    if (objects.starts_with(R"({"class": "zCWayNet")")) {
        objects = R"({"class": "oCWorld", "objects": {"WayNet": {"objects": {"net": )" + objects +
                  R"(}}, "EndMarker": {}}})";
    }
    return R"({"version": 1, "format": "zengin", "encoding": "ASCII", "game": "gothic2", "objects": [)" +
           objects + "]}\n";
}

} // namespace

void write_world_excerpts(const TempFolder& folder, std::string_view files) {
    while (!files.empty()) {
        const std::size_t body_start = files.find('\n') + 1;
        const std::size_t end = std::min(files.find("\n--- "), files.size() - 1) + 1;
        const std::string heading(files.substr(0, body_start));
        std::string body(files.substr(body_start, end - body_start));
        if (heading.ends_with(".zen.json\n")) {
            body = whole_json_archive(body);
        } else if (heading.ends_with(".zen\n") && body.starts_with('[')) {
            body = whole_ascii_archive(body);
        }
        folder.write_files(heading + body);
        files.remove_prefix(end);
    }
}

} // namespace testing
