"""Fusion, flattened. A proxy style costs far less per widget than a global stylesheet."""

from typing import Any

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QProxyStyle, QScrollBar, QStyle, QWidget

from armybuilder.gui.theme.current import colours
from armybuilder.gui.theme.icons import paint_icon
from armybuilder.gui.theme.tokens import RADIUS

CONTROL_HEIGHT = 28

_State = QStyle.StateFlag
_Primitive = QStyle.PrimitiveElement
_Complex = QStyle.ComplexControl
_Part = QStyle.SubControl
_Contents = QStyle.ContentsType
_Metric = QStyle.PixelMetric
_Hint = QStyle.StyleHint

_METRICS = {
    _Metric.PM_ScrollBarExtent: 12,
    _Metric.PM_IndicatorWidth: 16,
    _Metric.PM_IndicatorHeight: 16,
    _Metric.PM_ExclusiveIndicatorWidth: 16,
    _Metric.PM_ExclusiveIndicatorHeight: 16,
    _Metric.PM_MenuVMargin: 4,
    _Metric.PM_ToolTipLabelFrameWidth: 6,
}
_HINTS = {
    _Hint.SH_DialogButtonBox_ButtonsHaveIcons: 0,
    _Hint.SH_ComboBox_Popup: 0,
    _Hint.SH_EtchDisabledText: 0,
    _Hint.SH_UnderlineShortcut: 0,
}


def rounded_box(
    painter: QPainter,
    rect: QRect,
    fill: QColor | None,
    edge: QColor | None = None,
    radius: float = RADIUS,
    width: float = 1,
    dashed: bool = False,
) -> None:
    """A rounded rectangle whose edge lies wholly inside `rect`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    dashes = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, width, dashes))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = 0 if edge is None else width / 2
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)
    painter.restore()


def _field(option: Any, painter: QPainter, hoverable: bool = False) -> None:
    c, state = colours(), option.state
    if not state & _State.State_Enabled:
        rounded_box(painter, option.rect, c.sunken, c.line)
        return
    lit = state & (_State.State_MouseOver | _State.State_Sunken)
    fill = c.hover if hoverable and lit else c.surface
    if hoverable and state & _State.State_On:
        fill = c.accent_soft
    if state & _State.State_HasFocus:
        rounded_box(painter, option.rect, fill, c.accent, width=2)
    else:
        rounded_box(painter, option.rect, fill, c.outline)


def _indicator(option: Any, painter: QPainter, is_round: bool) -> None:
    c, state = colours(), option.state
    box = QRect(0, 0, 16, 16)
    box.moveCenter(option.rect.center())
    enabled = state & _State.State_Enabled
    radius = 8 if is_round else 4
    if not state & (_State.State_On | _State.State_NoChange):
        rounded_box(painter, box, c.surface, c.outline if enabled else c.line, radius)
        return
    rounded_box(painter, box, c.accent if enabled else c.disabled, None, radius)
    if is_round:
        rounded_box(painter, box.adjusted(5, 5, -5, -5), c.on_accent, None, 3)
    else:
        paint_icon(painter, "check" if state & _State.State_On else "minus", box, c.on_accent, 14)


class FlatStyle(QProxyStyle):
    def pixelMetric(self, metric: Any, option: Any = None, widget: Any = None) -> int:
        return _METRICS.get(metric) or super().pixelMetric(metric, option, widget)

    def styleHint(
        self, hint: Any, option: Any = None, widget: Any = None, returnData: Any = None
    ) -> int:
        if hint in _HINTS:
            return _HINTS[hint]
        return super().styleHint(hint, option, widget, returnData)

    def sizeFromContents(self, kind: Any, option: Any, size: QSize, widget: Any = None) -> QSize:
        size = super().sizeFromContents(kind, option, size, widget)
        if kind in (_Contents.CT_PushButton, _Contents.CT_ComboBox, _Contents.CT_SpinBox):
            return QSize(size.width() + 12, max(size.height(), CONTROL_HEIGHT))
        if kind == _Contents.CT_LineEdit:
            return QSize(size.width(), max(size.height(), CONTROL_HEIGHT))
        if kind == _Contents.CT_ItemViewItem and widget and widget.inherits("QComboBoxListView"):
            return QSize(size.width(), max(size.height(), 24))
        if kind == _Contents.CT_MenuItem and size.height() > 16:
            return QSize(size.width() + 12, max(size.height(), 26))
        return size

    def subElementRect(self, element: Any, option: Any, widget: Any = None) -> QRect:
        rect = super().subElementRect(element, option, widget)
        if element == QStyle.SubElement.SE_LineEditContents:
            return rect.adjusted(4, 0, -2, 0)
        return rect

    def subControlRect(self, control: Any, option: Any, part: Any, widget: Any = None) -> QRect:
        rect = super().subControlRect(control, option, part, widget)
        if control == _Complex.CC_ComboBox and part == _Part.SC_ComboBoxEditField:
            return rect.adjusted(5, 0, 0, 0)
        return rect

    def drawPrimitive(
        self, element: Any, option: Any, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        match element:
            case _Primitive.PE_PanelButtonCommand:
                _field(option, painter, hoverable=True)
            case _Primitive.PE_PanelButtonTool:
                on = option.state & _State.State_On
                rounded_box(painter, option.rect, colours().accent_soft if on else colours().hover)
            case _Primitive.PE_PanelLineEdit if getattr(option, "lineWidth", 0):
                _field(option, painter)
            case _Primitive.PE_PanelLineEdit if widget is not None and isinstance(
                widget.parent(), QAbstractSpinBox | QComboBox
            ):
                pass
            case _Primitive.PE_IndicatorCheckBox | _Primitive.PE_IndicatorItemViewItemCheck:
                _indicator(option, painter, is_round=False)
            case _Primitive.PE_IndicatorRadioButton:
                _indicator(option, painter, is_round=True)
            case _Primitive.PE_Frame | _Primitive.PE_FrameMenu:
                rounded_box(painter, option.rect, None, colours().line, 0)
            case _:
                super().drawPrimitive(element, option, painter, widget)

    def drawComplexControl(
        self, control: Any, option: Any, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        c = colours()
        match control:
            case _Complex.CC_ScrollBar:
                self._scroll_bar(option, painter, widget)
            case _Complex.CC_ComboBox:
                _field(option, painter)
                arrow = self.subControlRect(control, option, _Part.SC_ComboBoxArrow, widget)
                paint_icon(painter, "chevron-down", arrow.translated(-3, 0), c.muted, 14)
            case _Complex.CC_SpinBox:
                if option.frame:
                    _field(option, painter)
                if option.buttonSymbols != QAbstractSpinBox.ButtonSymbols.NoButtons:
                    for part, name in (
                        (_Part.SC_SpinBoxUp, "chevron-up"),
                        (_Part.SC_SpinBoxDown, "chevron-down"),
                    ):
                        arrow = self.subControlRect(control, option, part, widget)
                        paint_icon(painter, name, arrow.translated(-2, 0), c.muted, 12)
            case _:
                super().drawComplexControl(control, option, painter, widget)

    def _scroll_bar(self, option: Any, painter: QPainter, widget: QWidget | None) -> None:
        if option.maximum == option.minimum:
            return
        c = colours()
        thumb = self.subControlRect(_Complex.CC_ScrollBar, option, _Part.SC_ScrollBarSlider, widget)
        lit = option.state & (_State.State_MouseOver | _State.State_Sunken)
        ink = c.outline if lit else c.faint
        rounded_box(painter, thumb.adjusted(3, 3, -3, -3), ink, None, 3)

    def polish(self, target: Any) -> Any:
        result = super().polish(target)
        if isinstance(target, QScrollBar):
            # The track is not painted, so what lies behind it must be.
            target.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
        return result
