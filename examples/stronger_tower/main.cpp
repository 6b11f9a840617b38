// Makes a building of a Tiberian Sun mod stronger, and says which model is its barrel.
#include <formats/rules.hpp>

#include <iostream>

int main() {
    auto rules = formats::cnc::Rules::open("MyMod/rules.ini"); // with its includes, expansions and art
    auto tower = rules.building("OUTPOST").value();
    std::cout << tower.turret().barrel << '\n';                      // OUTPBARL
    tower.set("Strength", tower.get<int>("Strength").value() + 100); // on the line that supplies the value
    rules.save();                                                    // every changed file, or none
}
