#include "verbs/turrets/turrets.hpp"
#include "verbs/batches.hpp"
#include "verbs/turrets/export.hpp"

namespace formats {

TurretsResult turrets(Workspace& workspace, const TurretsRequest& request) {
    const std::vector<Input> inputs = gather_inputs(workspace, request.paths);
    const Job job = workspace.job_for(inputs.empty() ? request.paths.at(0) : inputs.front().path);
    TurretsResult result{cnc::turrets::survey_turrets(job, inputs)};
    if (request.export_folder) {
        export_turrets({job, request.options}, request, result);
    }
    return result;
}

} // namespace formats
