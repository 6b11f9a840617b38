// formats-bench zengin|ini|inih FILE...: reads the files once, and prints the seconds that took.
#include "base/files.hpp"
#include "codecs/ini/document.hpp"
#include "codecs/zengin/archive.hpp"

#include <fmt/format.h>
#include <ini.h>

#include <chrono>
#include <cstdio>
#include <span>
#include <stdexcept>

namespace {

int keep_nothing(void* /*user*/, const char* /*section*/, const char* /*key*/, const char* /*value*/) {
    return 1;
}

void read_with(std::string_view reader, const char* path) {
    if (reader == "zengin") {
        const formats::zengin::Archive archive(formats::read_file(path));
    } else if (reader == "ini") {
        const formats::ini::Document document(formats::read_file(path));
    } else if (reader != "inih" || ini_parse(path, keep_nothing, nullptr) < 0) {
        throw std::runtime_error(fmt::format("cannot read {} with '{}'", path, reader));
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        throw std::runtime_error("usage: formats-bench zengin|ini|inih FILE...");
    }
    const auto start = std::chrono::steady_clock::now();
    for (const char* path : std::span(argv + 2, argv + argc)) {
        read_with(argv[1], path);
    }
    fmt::print("{:.6f}\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
}
