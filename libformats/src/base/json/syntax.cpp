#include "base/json/syntax.hpp"

#include "base/io/bytes.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace formats {
namespace {

bool is_json_number(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
    const std::size_t point = digits.find('.');
    const bool has_bare_point =
        point != std::string_view::npos && (point + 1 == digits.size() || !is_digit(digits[point + 1]));
    const bool has_leading_zero = digits.size() > 1 && digits[0] == '0' && is_digit(digits[1]);
    return !digits.empty() && is_digit(digits.front()) && !has_bare_point && !has_leading_zero &&
           leading_real(word).length == word.size();
}

class Scanner {
public:
    Scanner(const Source& source, std::size_t max_depth) : source_(source), max_depth_(max_depth) {}

    std::vector<Replacement> document() {
        value(0);
        skip_space();
        if (!rest().empty()) {
            expected("the end of the file");
        }
        return std::move(mends_);
    }

    /// Where the value of this number starts. It reads no farther.
    std::size_t find(std::size_t number) {
        wanted_ = number;
        value(0);
        return found_.value_or(0);
    }

private:
    [[nodiscard]] std::string_view rest() const { return source_.bytes.substr(offset_); }

    [[nodiscard]] std::string_view word() const {
        return rest().substr(0, rest().find_first_of(" \t\r\n,:[]{}\""));
    }

    [[noreturn]] void expected(std::string_view what) const {
        const std::string_view found = word().empty() ? rest().substr(0, 1) : word();
        throw Error(text_place(source_, offset_, found.size()),
                    fmt::format("malformed JSON: expected {}, found {}", what,
                                found.empty() ? "the end of the file" : in_quotes(found)));
    }

    void skip_space() {
        offset_ = std::min(source_.bytes.find_first_not_of(" \t\r\n", offset_), source_.bytes.size());
    }

    bool accept(char c) {
        skip_space();
        const bool is_next = rest().starts_with(c);
        offset_ += is_next ? 1 : 0;
        return is_next;
    }

    void value(std::size_t depth) {
        if (depth >= max_depth_) {
            expected(fmt::format("at most {} levels of nesting", max_depth_));
        }
        skip_space();
        if (value_count_++ == wanted_) {
            found_ = offset_;
        } else if (accept('{')) {
            items('}', depth);
        } else if (accept('[')) {
            items(']', depth);
        } else if (accept('"')) {
            string();
        } else if (word() == "true" || word() == "false" || word() == "null" || is_json_number(word())) {
            const bool is_long_integer =
                word().find_first_not_of("-0123456789") == std::string_view::npos && !parse_integer(word());
            offset_ += word().size();
            if (is_long_integer) {
                mends_.push_back({offset_, 0, ".0"});
            }
        } else {
            expected("a value");
        }
    }

    void items(char closer, std::size_t depth) {
        if (accept(closer)) {
            return;
        }
        do {
            if (closer == '}') {
                key();
            }
            value(depth + 1);
        } while (!found_ && accept(','));
        if (!found_ && !accept(closer)) {
            expected(fmt::format("',' or '{}'", closer));
        }
    }

    void key() {
        if (!accept('"')) {
            expected("a key in double quotes");
        }
        string();
        if (!accept(':')) {
            expected("':' after the key");
        }
    }

    void string() {
        while (!rest().starts_with('"')) {
            const CodePoint next = first_code_point(rest());
            if (next.length == 0 && !rest().empty()) {
                expected("text saved as UTF-8");
            }
            if (next.value < 0x20) {
                expected("a closing '\"'");
            }
            offset_ += next.value == '\\' ? escape_length() : next.length;
        }
        ++offset_;
    }

    [[nodiscard]] std::size_t escape_length() const {
        const std::string_view text = rest();
        if (text.size() >= 2 && std::string_view("\"\\/bfnrt").find(text[1]) != std::string_view::npos) {
            return 2;
        }
        if (text.size() < 6 || text[1] != 'u' || !from_hex(text.substr(2, 4))) {
            expected(R"(an escape such as \n, or \\ for a backslash)");
        }
        return 6;
    }

    const Source& source_;
    std::size_t max_depth_;
    std::size_t offset_ = 0;
    std::size_t value_count_ = 0;
    std::optional<std::size_t> wanted_;
    std::optional<std::size_t> found_;
    std::vector<Replacement> mends_;
};

} // namespace

Source mend_or_locate_fault(const Source& source, std::size_t max_depth) {
    return make_source(source.path, replace_ranges(source.bytes, Scanner(source, max_depth).document()));
}

Place locate_json_value(const Source& source, std::size_t number) {
    return text_place(source, Scanner(source, std::numeric_limits<std::size_t>::max()).find(number), 1);
}

} // namespace formats
