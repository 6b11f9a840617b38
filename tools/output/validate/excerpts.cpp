#include "output/validate/excerpts.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

namespace modfile {

using namespace formats;

CodePage Excerpts::code_page_of(std::string_view line) {
    if (is_ascii(line) || line.starts_with(utf8_bom)) {
        return CodePage::utf8;
    }
    if (!code_page_) {
        code_page_ = parse_code_page(call_.project.codepage(source_.path));
    }
    // A compiled mesh in the middle of a text file would outvote its text.
    if (!code_page_ && source_.bytes.find('\0') == std::string_view::npos) {
        code_page_ = detect_code_page(source_.bytes);
    }
    return code_page_ ? *code_page_ : detect_code_page(line);
}

std::optional<Excerpt> Excerpts::at(const Place& place) {
    if (place.line == 0 || !call_.project.is_file(place.file)) {
        return std::nullopt;
    }
    if (source_.path != place.file) {
        source_ = make_source(place.file, call_.project.read(place.file));
        lines_.emplace(source_);
        code_page_.reset();
    }
    const std::string_view line = lines_->line(place.line);
    if (trim(line).empty() || line.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    const auto indent = static_cast<std::size_t>(trim(line).data() - line.data());
    const std::size_t start =
        place.column == 0 ? indent : std::min<std::size_t>(place.column - 1, line.size());
    const std::string_view marked = line.substr(start, place.column == 0 ? trim(line).size() : place.length);
    const CodePage page = code_page_of(line);
    return Excerpt{decode(line.substr(0, start), page), decode(marked, page),
                   decode(line.substr(start + marked.size()), page)};
}

} // namespace modfile
