#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

/// One Westwood INI file as it is written. An edit changes only its own bytes: comments, spacing, order,
/// line ends and the code page stay. For the values that the game ends up with, see `cnc::Rules`.
///
/// Names and values are UTF-8, whatever the file's code page. Letter case matters, as it does to the game.
/// Blocks of the same name count as one section. A call that throws an Error leaves the document as it was.
/// A copy is cheap, and is edited apart from the original.
class IniDocument {
public:
    /// The path may lead into an archive: `expand01.mix/rules.ini`. Throws an Error for a file that cannot
    /// be read or is not text.
    static IniDocument open(const std::string& path, const Options& options = {});
    /// From the bytes of a file; no bytes make an empty document. Places and messages call it `name`.
    static IniDocument parse(std::string_view bytes, const std::string& name = "(text)",
                             const Options& options = {});

    /// The names of the sections, in file order and each once.
    [[nodiscard]] std::vector<std::string> sections() const;
    /// Whether there is a header of that name, even one with no keys below it.
    [[nodiscard]] bool has_section(std::string_view section) const;
    /// The keys of a section, in file order and each once. Empty when there is no such section.
    [[nodiscard]] std::vector<std::string> keys(std::string_view section) const;
    /// The value without its comment and outer spaces; none when no line has the key. Of several lines, the
    /// last one that has a value counts.
    [[nodiscard]] std::optional<std::string> get(std::string_view section, std::string_view key) const;
    /// The line and column of the value that `get` gives.
    [[nodiscard]] std::optional<Place> where(std::string_view section, std::string_view key) const;

    /// Changes the value on its line. A new key goes at the end of its section and a new section at the end
    /// of the file, in the file's own style. Throws an Error for what would not be read back: an empty value,
    /// a line break, a `;`, or a character that the code page lacks.
    void set(std::string_view section, std::string_view key, std::string_view value);
    /// Removes every line of that key. False when there was none.
    bool erase(std::string_view section, std::string_view key);
    /// Adds a header at the end of the file. False when the section is there already.
    bool add_section(std::string_view section);
    /// Removes every block of that name with its lines. False when there was none.
    bool remove_section(std::string_view section);

    /// The file as `save` would write it, in its own code page.
    [[nodiscard]] std::string bytes() const;
    /// Replaces the file at that path as a whole, or not at all.
    void save(const std::string& path) const;

    /// A move copies too, so the document that was moved from stays whole.
    IniDocument(const IniDocument&) = default;
    IniDocument& operator=(const IniDocument&) = default;
    ~IniDocument() = default;

private:
    struct Version;
    explicit IniDocument(std::shared_ptr<const Version> version);

    std::shared_ptr<const Version> version_;
};

} // namespace formats
