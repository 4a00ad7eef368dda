// One frame of Dear ImGui, with one line of text, on the page's canvas.

#include <emscripten/html5.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

int main() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.antialias = false;
  attributes.depth = false;
  attributes.enableExtensionsByDefault = false;
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
  int width = 0;
  int height = 0;
  emscripten_get_canvas_element_size("canvas", &width, &height);

  ImGui::CreateContext();
  ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  ImGui_ImplOpenGL3_Init();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("Empty");
  ImGui::TextUnformatted("Hello");
  ImGui::End();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
