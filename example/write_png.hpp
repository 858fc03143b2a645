#pragma once

#include <stb/stb_image_write.h>

#include <fstream>
#include <volley/volley.hpp>

/// Gives whether the whole file was written, which `stbi_write_png` does not tell.
inline bool write_png(const char* path, const auto& pixels, volley::extent2d size, int channels) {
  std::ofstream file(path, std::ios::binary);
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::ofstream*>(to)->write(static_cast<const char*>(bytes), count);
  };
  const int encoded = stbi_write_png_to_func(append, &file, static_cast<int>(size.width), static_cast<int>(size.height),
                                             channels, pixels.data(), 0);
  file.close();
  return encoded != 0 && !file.fail();
}
