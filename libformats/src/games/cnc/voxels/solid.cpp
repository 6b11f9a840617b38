#include "games/cnc/voxels/solid.hpp"

#include <algorithm>

namespace formats::cnc::voxels {

Solid::Solid(const voxel::VxlSection& section, int margin) {
    const auto length = [&](int axis) { return std::ptrdiff_t{section.size[axis] + 2 * margin}; };
    strides_ = {length(2), length(2) * length(0), 1};
    origin_ = margin * (strides_[0] + strides_[1] + strides_[2]);
    states_.resize(strides_[1] * length(1), State::hollow);
    for (const voxel::Voxel& voxel : section.voxels) {
        states_[index(voxel.cell)] = State::filled;
    }
    flood_outside();
}

// Fills a run of cells at a time. A step off one edge of the grid lands in the margin at the
// other, which is outside anyway.
void Solid::flood_outside() {
    const std::ptrdiff_t count = std::ssize(states_);
    std::vector<std::ptrdiff_t> seeds{0};
    while (!seeds.empty()) {
        std::ptrdiff_t first = seeds.back();
        std::ptrdiff_t end = first;
        seeds.pop_back();
        for (; end < count && is_hollow(end); ++end) {
            states_[end] = State::outside;
        }
        if (end == first) {
            continue;
        }
        for (; first > 0 && is_hollow(first - 1); --first) {
            states_[first - 1] = State::outside;
        }
        for (const std::ptrdiff_t step : {strides_[0], -strides_[0], strides_[1], -strides_[1]}) {
            const auto stop = states_.begin() + std::clamp<std::ptrdiff_t>(end + step, 0, count);
            auto at = states_.begin() + std::clamp<std::ptrdiff_t>(first + step, 0, count);
            while ((at = std::find(at, stop, State::hollow)) != stop) {
                seeds.push_back(at - states_.begin());
                at = std::find_if(at, stop, [](State state) { return state != State::hollow; });
            }
        }
    }
}

} // namespace formats::cnc::voxels
