# SPDX-License-Identifier: (GPL-2.0-only OR BSD-2-Clause)
%YAML 1.2
---
$id: http://devicetree.org/schemas/gpuprof,profiler.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: A board's defaults for the gpuprof GPU profiler

maintainers:
  - The gpuprof project <gpuprof@gpuprof.invalid>

description:
  The node is optional, and so is each property. The module's parameters
  override them.

properties:
  compatible:
    const: gpuprof,profiler

  gpuprof,gpu:
    $ref: /schemas/types.yaml#/definitions/phandle
    description:
      The main GPU, of several. It is the node that its driver binds to.

  gpuprof,peak-bandwidth:
    $ref: /schemas/types.yaml#/definitions/uint32
    description: The most that the memory can carry, in MB/s.

  gpuprof,frame-budget-us:
    description:
      The time that a frame may take. Without it, each process is held to the
      pace that it has been keeping.

  gpuprof,buffer-size:
    $ref: /schemas/types.yaml#/definitions/uint32
    minimum: 0x8000
    maximum: 0x10000000
    description: The bytes of each CPU's ring.

  memory-region:
    maxItems: 1
    description:
      Where the last seconds of a session outlive a warm reset. It must have
      no-map, and from 512 KiB to 256 MiB that the boot loader leaves alone.

required:
  - compatible

additionalProperties: false

examples:
  - |
    gpuprof {
        compatible = "gpuprof,profiler";
        gpuprof,gpu = <&gpu>;
        gpuprof,peak-bandwidth = <16000>;
        gpuprof,frame-budget-us = <16667>;
        gpuprof,buffer-size = <0x800000>;
        memory-region = <&gpuprof_region>;
    };
