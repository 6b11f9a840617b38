#pragma once

#include "support/traced.hpp"

#include <array>

namespace testing {

/// A world of just the fields that a trace reads. Fields are written as in an ASCII archive, with
/// spaces between them: "moverBehavior=enum:2 stayOpenTimeSec=float:3".
class StageBuilder {
public:
    using Keyframes = std::vector<std::array<float, 7>>;

    /// Opens from 0,0,0 to 0,100,0 in 1 s, at 0.1 cm/ms.
    static Keyframes lift() { return {{0, 0, 0, 0, 0, 0, 1}, {0, 100, 0, 0, 0, 0, 1}}; }

    /// At 10,20,30.
    StageBuilder& vob(std::string_view chain, std::string_view name, std::string_view fields = {});
    /// Lets everything through unless the fields say otherwise.
    StageBuilder& trigger(std::string_view name, std::string_view fields,
                          std::string_view chain = "zCTrigger:zCVob");
    StageBuilder& mover(std::string_view name, std::string_view fields = {},
                        const Keyframes& keyframes = lift());
    StageBuilder& lever(std::string_view name, std::string_view fields);
    StageBuilder& saved();

    /// Returns the path.
    [[nodiscard]] std::string write() const;
    /// The options have spaces between them.
    [[nodiscard]] Traced trace(std::string_view options) const;
    [[nodiscard]] std::string error(std::string_view options) const;
    /// Returns the option that names the file.
    [[nodiscard]] std::string scenario(std::string_view json) const;

private:
    [[nodiscard]] std::vector<std::string> arguments(std::string_view options) const;

    TempFolder folder_;
    std::string vobs_;
    int count_ = 0;
    bool is_save_ = false;
};

} // namespace testing
