"""The papers' networks in PyTorch, one module for each idea.

PCNN: Gao et al., "A Novel Patch Convolutional Neural Network for View-based 3D Model Retrieval",
ACM Multimedia 2021.
DeepCCFV: Huang et al., "DeepCCFV: Camera Constraint-Free Multi-View Convolutional Neural Network
for 3D Object Retrieval", AAAI 2019.

Shapes in docstrings use B shapes, V views, H x W patches, P points, K neighbours, C channels and
D for the length of a shape's vector.
"""
