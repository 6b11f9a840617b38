#pragma once

#include "support/support.hpp"

#include <string>
#include <vector>

namespace testing {

/// A mod in a folder of its own, for running `edit --in-place` on.
class EditedMod {
public:
    /// `files` as for TempFolder::write_files.
    explicit EditedMod(std::string_view files, std::string engine = "ts") : engine_(std::move(engine)) {
        folder.write_files(files);
    }

    /// The options have spaces between them, and `given` are the files to name.
    Result edit(std::string_view options, std::string_view given = "rules.ini") const;
    /// The same, but the test fails unless it works. Returns the warnings.
    std::string edit_ok(std::string_view options, std::string_view given = "rules.ini") const;
    /// The test fails unless it is refused and no file changes. Returns the error.
    std::string refusal(std::string_view options, std::string_view given = "rules.ini") const;

    [[nodiscard]] std::string rules() const { return folder.read("rules.ini"); }
    [[nodiscard]] std::string art() const { return folder.read("art.ini"); }

    TempFolder folder;

private:
    std::string engine_;
};

} // namespace testing
