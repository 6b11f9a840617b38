#include "base/text/byte_scan.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/read/readers.hpp"

#include <limits>
#include <utility>

namespace formats::zengin {
namespace {

struct SpelledType {
    Type type = Type::string;
    std::size_t length = 0; ///< With the colon; 0 when there is no type here.
    bool has_choices = false;
};

/// The type that the text after a `=` starts with.
SpelledType read_type(std::string_view text) {
    const auto attempt = [&](std::string_view spelling, Type type) {
        return text.starts_with(spelling) ? SpelledType{type, spelling.size()} : SpelledType{};
    };
    switch (text.empty() ? '\0' : text[0]) {
    case 's':
        return attempt("string:", Type::string);
    case 'i':
        return attempt("int:", Type::integer);
    case 'f':
        return attempt("float:", Type::real);
    case 'b':
        return attempt("bool:", Type::boolean);
    case 'v':
        return attempt("vec3:", Type::vec3);
    case 'c':
        return attempt("color:", Type::color);
    case 'r':
        return text.starts_with("raw:") ? attempt("raw:", Type::raw) : attempt("rawFloat:", Type::raw_floats);
    case 'e':
        // With no colon, `find` plus one is 0.
        return text.starts_with("enum;") ? SpelledType{Type::choice, text.find(':') + 1, true}
                                         : attempt("enum:", Type::choice);
    default:
        return {};
    }
}

bool starts_with_end_line(std::string_view rest) {
    return rest.substr(std::min(rest.find_first_not_of(" \t\r\n"), rest.size())).starts_with(object_end);
}

class AsciiReader {
public:
    AsciiReader(const Source& source, const ParsedHeader& header, const Layouts& layouts)
        : bytes_(source.bytes), newline_size_(header.newline.size()),
          builder_(source, header, layouts, typical_line_size), next_(header.text.size()), gap_start_(next_) {
    }

    Document read() {
        while (next_ < bytes_.size()) {
            read_line();
        }
        // A file that ends with an unindented `[]` is whole, so its indentation shows the fault.
        if (builder_.depth() != 0 && first_outdented_ && trim(bytes_).ends_with("\n[]")) {
            builder_.fail(*first_outdented_, "expected a '[]' before this line, going by its indentation: an "
                                             "object is still open at the end of the file");
        }
        builder_.document().tail = bytes_.substr(gap_start_);
        return builder_.finish(bytes_.size());
    }

private:
    static constexpr std::size_t typical_line_size = 20;

    void read_line() {
        line_start_ = next_;
        // Found first, so that the processor can start on the next line while it works on this one.
        std::size_t end = find_byte(bytes_, line_start_, bytes_.size(), '\n');
        next_ = end + 1;
        std::size_t start = line_start_;
        while (start < end && bytes_[start] == '\t') {
            ++start;
        }
        tabs_ = start - line_start_;
        while (start < end && (bytes_[start] == '\t' || bytes_[start] == ' ')) {
            ++start;
        }
        if (end > start && bytes_[end - 1] == '\r') {
            --end;
        }
        const std::string_view line(bytes_.data() + start, end - start);
        if (line.empty()) {
            return;
        }
        const bool is_understood = line[0] == '[' ? read_bracket(trim(line)) : read_value(line);
        if (!is_understood && !trim(line).empty()) {
            builder_.add_oddity(ReadFault::Kind::stray_line, line);
        }
    }

    /// Passes over a token. Returns the gap before it, unless that is a line break and one tab a level.
    std::optional<std::string_view> pass(std::string_view token, std::size_t depth) {
        const std::size_t start = builder_.offset_of(token);
        const std::string_view gap(bytes_.data() + gap_start_, start - gap_start_);
        const std::size_t break_size = std::exchange(is_after_mesh_, false) ? 0 : newline_size_;
        gap_start_ = start + token.size();
        const bool is_regular = tabs_ == depth && start == line_start_ + depth &&
                                gap.size() == break_size + depth && (break_size < 2 || gap[0] == '\r');
        if (is_regular) {
            return std::nullopt;
        }
        if (!first_outdented_ && tabs_ != 0 && tabs_ + 1 == depth) {
            first_outdented_ = start;
        }
        return gap;
    }

    bool read_value(std::string_view line) {
        const std::size_t start = builder_.offset_of(line);
        const std::size_t equals = find_byte(bytes_, start, start + line.size(), '=') - start;
        if (equals == line.size() || equals > std::numeric_limits<std::uint16_t>::max()) {
            return false;
        }
        const SpelledType spelled = read_type(line.substr(equals + 1));
        if (spelled.length == 0) {
            return false;
        }
        const std::string_view value = line.substr(equals + 1 + spelled.length);
        builder_.add_value(builder_.offset_of(line), equals, spelled.type, value);
        if (const auto gap = pass(line, builder_.depth())) {
            quirks(builder_.offset_of(value)).gap = gap;
        }
        if (spelled.has_choices) {
            quirks(builder_.offset_of(value)).spelling = line.substr(equals + 1, spelled.length - 1);
        }
        return true;
    }

    bool read_bracket(std::string_view token) {
        if (token == object_end) {
            return read_end(token);
        }
        if (const auto gap = pass(token, builder_.depth())) {
            quirks(builder_.offset_of(token)).gap = gap;
        }
        const ObjectHead head = builder_.open(token);
        if (head.name == mesh_section && next_ <= bytes_.size()) {
            read_mesh();
        }
        return true;
    }

    bool read_end(std::string_view token) {
        if (builder_.depth() == 0) {
            return false;
        }
        if (const auto gap = pass(token, builder_.depth() - 1)) {
            quirks(builder_.innermost_offset()).end_gap = gap;
        }
        builder_.close();
        return true;
    }

    void read_mesh() {
        const std::size_t size = builder_.add_mesh(next_, starts_with_end_line);
        if (size == 0) {
            return;
        }
        const std::string_view gap = bytes_.substr(gap_start_, next_ - gap_start_);
        if (gap != builder_.document().header.newline) {
            quirks(static_cast<std::uint32_t>(next_)).gap = gap;
        }
        next_ += size;
        gap_start_ = next_;
        is_after_mesh_ = true;
    }

    Quirks& quirks(std::uint32_t offset) { return builder_.document().quirks[offset]; }

    std::string_view bytes_;
    std::size_t newline_size_;
    DocumentBuilder builder_;
    std::size_t next_;
    std::size_t gap_start_;
    std::size_t line_start_ = 0;
    std::size_t tabs_ = 0;
    bool is_after_mesh_ = false;
    std::optional<std::size_t> first_outdented_;
};

} // namespace

Document read_ascii(const Source& source, const ParsedHeader& header, const Layouts& layouts) {
    return AsciiReader(source, header, layouts).read();
}

} // namespace formats::zengin
