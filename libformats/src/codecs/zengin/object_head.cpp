#include "codecs/zengin/object_head.hpp"

#include "base/text/byte_scan.hpp"

#include <charconv>

namespace formats::zengin {
namespace {

inline std::string_view take_word(std::string_view& text, bool& is_regular) {
    std::size_t start = 0;
    while (start < text.size() && (text[start] == ' ' || text[start] == '\t')) {
        ++start;
    }
    is_regular = is_regular && start == 0;
    const std::size_t end = find_byte(text, start, text.size(), ' ');
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end < text.size() ? end + 1 : end);
    return word;
}

template <class T> bool take_number(std::string_view& text, T& number, bool& is_regular) {
    const std::string_view word = take_word(text, is_regular);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    is_regular = is_regular && (word.size() == 1 || !word.starts_with('0'));
    return error == std::errc{} && end == word.data() + word.size();
}

void write_number(Sink& out, std::uint32_t number) {
    const fmt::format_int digits(number);
    out.put(' ');
    out.write({digits.data(), digits.size()});
}

} // namespace

std::optional<ParsedHead> parse_head(std::string_view text) {
    if (text.size() < 2 || text.front() != '[' || text.back() != ']') {
        return std::nullopt;
    }
    text = text.substr(1, text.size() - 2);
    ParsedHead parsed{.is_regular = !text.ends_with(' ')};
    ObjectHead& head = parsed.head;
    head.name = take_word(text, parsed.is_regular);
    head.chain = take_word(text, parsed.is_regular);
    if (!take_number(text, head.version, parsed.is_regular) ||
        !take_number(text, head.index, parsed.is_regular) ||
        text.find_first_not_of(' ') != std::string_view::npos) {
        return std::nullopt;
    }
    if (head.chain != reference_class && is_reference_class(head.chain)) {
        parsed.is_regular = false;
    }
    return parsed;
}

void write_head(Sink& out, const ObjectHead& head, std::string_view spelling) {
    if (auto spelled = parse_head(spelling)) {
        spelled->head.chain = is_reference_class(spelled->head.chain) ? reference_class : spelled->head.chain;
        if (spelled->head == head) {
            out.write(spelling);
            return;
        }
    }
    out.put('[');
    out.write(head.name);
    out.put(' ');
    out.write(head.chain);
    write_number(out, head.version);
    write_number(out, head.index);
    out.put(']');
}

bool is_reference_class(std::string_view chain) {
    return chain == reference_class || chain == "\xC2\xA7" || chain == "\xEF\xBF\xBD";
}

} // namespace formats::zengin
