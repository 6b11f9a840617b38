// Doubles the speed of every mover in GATE.ZEN, and saves the world as FAST.ZEN.
#include <formats/zengin.hpp>

#include <iostream>

int main() {
    auto world = formats::zengin::Archive::open("GATE.ZEN");
    // NOLINTNEXTLINE(performance-for-range-copy): a handle is cheap to copy.
    for (auto mover : world.movers()) {
        std::cout << mover.name() << " ends at height " << mover.keyframes().back().position.y << '\n';
        mover.set_speed(mover.speed() * 2);
    }
    world.save("FAST.ZEN");
}
