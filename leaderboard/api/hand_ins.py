"""hand_ins."""

from fastapi import APIRouter

router = APIRouter()
