#include "games/cnc/checks/inspection.hpp"

#include "base/paths.hpp"

#include <fmt/format.h>

namespace formats::cnc {

std::vector<const Database*> Inspection::databases() const {
    std::vector<const Database*> all;
    for (const auto& layer : layers) {
        all.push_back(layer->rules.get());
    }
    if (!is_overlay && mod.art() != nullptr) {
        all.push_back(mod.art());
    }
    return all;
}

std::optional<std::string_view> Inspection::nearest(const NearNames& names, std::string_view word, std::size_t max_edits) {
    if (searches_left == 0) {
        return std::nullopt;
    }
    --searches_left;
    return names.nearest(word, max_edits);
}

Finding finding_at(const IniFile& file, ini::Range range, std::string message, std::string help) {
    Finding finding;
    finding.place = file.place(range);
    finding.message = std::move(message);
    finding.help = std::move(help);
    if (const ini::Block* block = file.document().block_at(range.offset)) {
        finding.record = file.unicode(file.document().text(block->name));
    }
    return finding;
}

Finding finding_at_key(const Assignment& line, std::string message, std::string help) {
    Finding finding = finding_at(*line.file, line.written().key, std::move(message), std::move(help));
    finding.field = line.file->unicode(line.key);
    return finding;
}

Finding finding_at(const Assignment& line, std::string_view part, std::string message, std::string help) {
    Finding finding = finding_at(*line.file, line.range_of(part), std::move(message), std::move(help));
    finding.field = line.file->unicode(line.key);
    return finding;
}

Finding with_fix(Finding finding, ini::Range range, std::string bytes) {
    finding.fix.push_back({range.offset, range.size, std::move(bytes)});
    return finding;
}

std::string quote(const IniFile& file, std::string_view bytes) {
    return in_quotes(file.unicode(bytes));
}

std::string bracket(const IniFile& file, std::string_view name) {
    return fmt::format("[{}]", printable(file.unicode(name)));
}

std::string line_name(const IniFile& file, ini::Range range, const IniFile& seen_from) {
    const std::string line = fmt::format("line {}", file.place(range).line);
    return &file == &seen_from ? line : fmt::format("{} of {}", line, file_name(file.path()));
}

std::string suggest(const IniFile& file, std::optional<std::string_view> near, std::string otherwise) {
    return near ? fmt::format("did you mean {}?", quote(file, *near)) : std::move(otherwise);
}

std::string_view registry_of(const Mod& mod, Kind kind) {
    for (const TypeRegistry& registry : mod.keys().registries()) {
        if (registry.kind == kind) {
            return registry.section;
        }
    }
    return {};
}

std::optional<Kind> kind_listed_in(const Mod& mod, std::string_view section) {
    for (const TypeRegistry& registry : mod.keys().registries()) {
        if (registry.section == section) {
            return registry.kind;
        }
    }
    return std::nullopt;
}

} // namespace formats::cnc
