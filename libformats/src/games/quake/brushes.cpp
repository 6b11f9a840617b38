#include "games/quake/brushes.hpp"

#include "base/source.hpp"
#include "base/text.hpp"
#include "codecs/quake/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace formats::quake {
namespace {

std::vector<Token> tokens_of(std::string_view brush) {
    std::vector<Token> tokens;
    Lexer lexer(brush, FileType::map);
    while (const auto token = lexer.next()) {
        tokens.push_back(*token);
    }
    return tokens;
}

/// The three numbers of each `( x y z )`.
std::vector<std::array<Token, 3>> points_of(std::string_view brush) {
    const std::vector<Token> tokens = tokens_of(brush);
    std::vector<std::array<Token, 3>> points;
    for (std::size_t i = 0; i + 4 < tokens.size(); ++i) {
        if (tokens[i].in(brush) == "(" && tokens[i + 4].in(brush) == ")") {
            points.push_back({tokens[i + 1], tokens[i + 2], tokens[i + 3]});
        }
    }
    return points;
}

} // namespace

std::string first_point(std::string_view brush) {
    const auto points = points_of(brush);
    if (points.empty()) {
        return "?";
    }
    const auto& [x, y, z] = points.front();
    return fmt::format("{},{},{}", x.in(brush), y.in(brush), z.in(brush));
}

std::string plain_brush(std::string_view brush) {
    std::string words;
    for (const Token& token : tokens_of(brush)) {
        words.append(token.in(brush)).push_back(' ');
    }
    std::erase(words, '\n');
    return words;
}

bool is_valve_220(std::string_view brush) {
    return std::ranges::any_of(tokens_of(brush), [&](const Token& token) { return token.in(brush) == "["; });
}

std::string moved_brush(std::string_view brush, const Vec3& offset) {
    std::vector<Replacement> edits;
    for (const auto& point : points_of(brush)) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Token& token = point[axis];
            if (offset[axis] != 0) {
                const double moved = leading_real(token.in(brush)).value + offset[axis];
                edits.push_back({token.offset, token.length, fmt::format("{:.15g}", moved)});
            }
        }
    }
    return replace_ranges(brush, std::move(edits));
}

} // namespace formats::quake
