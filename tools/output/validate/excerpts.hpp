#pragma once

#include "base/io/source.hpp"
#include "base/text/code_page.hpp"
#include "commands/invocation.hpp"

#include <optional>

namespace modfile {

/// A source line as UTF-8, cut at the spot that a finding marks.
struct Excerpt {
    std::string before;
    std::string marked;
    std::string after;
};

/// Reads source lines for reports. It holds one file at a time, as findings come sorted by file.
class Excerpts {
public:
    explicit Excerpts(Invocation& call) : call_(call) {}

    /// Nothing for a place in binary data.
    std::optional<Excerpt> at(const formats::Place& place);

private:
    formats::CodePage code_page_of(std::string_view line);

    Invocation& call_;
    formats::Source source_;
    std::optional<formats::LineIndex> lines_;
    std::optional<formats::CodePage> code_page_;
};

} // namespace modfile
