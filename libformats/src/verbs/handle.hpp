#pragma once

#include "workspace/workspace.hpp"

#include <formats/project.hpp>

#include <memory>
#include <vector>

namespace formats {

/// What a project is a handle on, until it is reloaded.
std::shared_ptr<Workspace> workspace_of(const Project& project);

/// Takes back whatever was staged in its lifetime and not written, so that a verb which fails, or stages
/// for its own ends, leaves the caller's buffers alone.
class StagingScope {
public:
    explicit StagingScope(Workspace& workspace) : workspace_(workspace), before_(workspace.staged()) {}
    StagingScope(const StagingScope&) = delete;
    StagingScope& operator=(const StagingScope&) = delete;
    ~StagingScope();

    /// What was staged since it began.
    [[nodiscard]] std::vector<Source> staged() const;
    void keep() { is_kept_ = true; }

private:
    Workspace& workspace_;
    std::vector<Source> before_;
    bool is_kept_ = false;
};

} // namespace formats
