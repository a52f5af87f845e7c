# Writes OUTPUT, a C file that holds each of INPUTS as the string blz_<name>_source.
# HEADER declares them.
set(code "#include \"${HEADER}\"\n")
foreach(input IN LISTS INPUTS)
    get_filename_component(name "${input}" NAME_WE)
    file(READ "${input}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND code "const char blz_${name}_source[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}")
